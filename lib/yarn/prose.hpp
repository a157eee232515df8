// What players read: who says it, its id, and its pattern.
#pragma once

#include "yarn/coder.hpp"

namespace plotc::yarn {

/// `slice` as a pattern, with a numbered placeholder for each of `holes`. The escapes that markup reads are kept.
std::string pattern_of(const Unit& unit, Slice slice, std::span<const Hole> holes);

/// What follows `prefix` in the first tag that starts with it.
std::optional<Slice> find_tag(const Unit& unit, const Statement& statement, std::string_view prefix);

/// Reports markup that Yarn would refuse in play, and prose that looks like mistyped syntax.
void check_prose(const Program& program, const Unit& unit, const Statement& line, std::span<const Hole> holes,
                 Diagnostics& diagnostics);

} // namespace plotc::yarn
