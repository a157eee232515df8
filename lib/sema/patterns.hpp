// From prose with placeholders and forms to the pattern that a runtime fills.
#pragma once

#include "sema/compiler.hpp"

namespace plotc {

struct Pattern {
    std::string text;
    bool is_sound = true; ///< If not, an error says why, and it cannot be filled.
};

/// `slice` as a pattern, with the `marks` that lie in it. `values` has one for each mark that `has_value`.
Pattern make_pattern(const Scope& scope, Slice slice, std::span<const Mark> marks, std::span<const Operand> values,
                     bool opens_line = false);

} // namespace plotc
