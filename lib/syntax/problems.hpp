#pragma once

#include "base/diagnostic.hpp"
#include "syntax/line_state.hpp"

namespace plotc {

/// Puts the problem that `state` met on `line` into a writer's words.
Diagnostic describe_problem(const LineState& state, LineRule rule, Slice line);

/// The keyword of a declaration that `word` is a slip for.
std::optional<std::string> nearest_keyword(std::string_view word);

} // namespace plotc
