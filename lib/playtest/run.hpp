// Plays the statements of one test, and says why if one fails.
#pragma once

#include "playtest/suite.hpp"
#include "verify/witness.hpp"

namespace plotc::playtest {

/// What a failure shows besides its diagnostic.
struct Evidence {
    std::vector<std::string> events;  ///< The last few.
    std::vector<std::string> options; ///< Of the menu that was waiting.
    std::vector<std::string> locked;
    std::optional<verify::Witness> witness; ///< Of a claim.
    bool is_undecided = false;
};

struct Setback {
    Diagnostic diagnostic;
    Evidence evidence;
};

/// Passes over the claims. `first` is the story's first state; for `played`, see Playthrough.
std::optional<Setback> play_test(const Story& story, const State& first, const Test& test, std::vector<StepId>* played);

} // namespace plotc::playtest
