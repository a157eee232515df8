// Varying text is a `select` in a pattern, and is known there by its keys.
#pragma once

#include "runtime/pattern.hpp"

#include <string>

namespace plotc {

enum class PartsShape : std::uint8_t {
    None,
    Condition, ///< `true` and `other`, as `{if e: a | b}` has.
    Numbered,  ///< `1`, `2` and so on and then `other`, as `{cycle: a | b | c}` and its kin have.
};

inline PartsShape shape_of(const Placeholder& hole) {
    if (hole.kind != Placeholder::Select || hole.forms.back().key != "other") {
        return PartsShape::None;
    }
    if (hole.forms.size() == 2 && hole.forms.front().key == "true") {
        return PartsShape::Condition;
    }
    for (std::size_t i = 0; i + 1 < hole.forms.size(); ++i) {
        if (hole.forms[i].key != std::to_string(i + 1)) {
            return PartsShape::None;
        }
    }
    return PartsShape::Numbered;
}

} // namespace plotc
