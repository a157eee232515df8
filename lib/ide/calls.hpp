// Which parameter each argument goes to, for commands, functions and links in every language.
#pragma once

#include "ide/mentions.hpp"

namespace plotc::ide {

struct GivenValue {
    Slice slice;                ///< With its quotes. Empty if it is left out, as in `@Walk: hero, , 2`.
    std::string_view parameter; ///< Empty if nobody has named one for it.
    Type type;
    ActorEffect effect = ActorEffect::Uses;
};

struct WrittenCall {
    std::vector<GivenValue> values;
    bool is_bare = false; ///< Its arguments are a command's words, and no expressions.
};

/// The calls in the lines of `found`, which tells what each of them calls.
std::vector<WrittenCall> calls_in(const LineMentions& found);

} // namespace plotc::ide
