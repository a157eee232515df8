// Whether a place can always still be reached.
//
// The states that can come to it are found backwards, and then it is asked whether any other can be reached first.
// With a hundred quests there are too many ways there to list. But a quest only moves forwards, and cannot do so for
// ever. So it is enough that each state can come to the place or make such progress, which takes one region for each
// quest. A state that can do neither has lost the place for good.
#pragma once

#include "verify/searches.hpp"

namespace plotc::verify {

struct Prospect {
    Question::Answer answer = Question::Answer::Open;
    std::optional<Playthrough> lost; ///< For No: it has not been there, and has no way there.
};

/// By the states of a survey. A Yes holds for all that follows the start of that.
Prospect read_prospect(const Chart& chart, Link place);

/// `place` must be one of the model's `arrivals`.
Prospect find_prospect(Searches& searches, Link place, std::uint64_t effort);

} // namespace plotc::verify
