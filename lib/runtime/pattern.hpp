// The syntax of what stands between braces in a pattern. docs/bundle.md describes it.
#pragma once

#include "plotc/interpreter.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace plotc {

/// `{0}`, or a choice of forms. Its views point into the pattern.
struct Placeholder {
    enum Kind : std::uint8_t { Plain, Cardinal, Ordinal, Select };

    struct Form {
        std::string_view key;
        std::string_view body;
    };

    std::size_t argument = 0;
    Kind kind = Plain;
    std::int32_t offset = 0;
    std::vector<Form> forms; ///< Unless it is Plain, one of them is `other`.
};

/// Takes the placeholder that `rest` starts with off it. Throws Fault.
Placeholder take_placeholder(std::string_view& rest);

/// Each backslash gives way to the character after it.
std::string without_escapes(std::string_view text);

/// Drops the turns that went into those of `values` that `pattern` does not show. The first of them is the value
/// numbered `first`. Throws Fault.
void keep_shown_turns(const Bundle& bundle, std::string_view pattern, std::span<const Value> values, std::size_t first,
                      std::vector<Turn>& turns);

/// Whether `pattern` chooses between forms anywhere.
bool has_forms(std::string_view pattern);

} // namespace plotc
