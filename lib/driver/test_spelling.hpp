// Texts and values as a .playtest file must spell them to mean just those.
#pragma once

#include "plotc/value.hpp"

namespace plotc {

/// For the rest of a line, as after `see`.
std::string spell_test_text(std::string_view text);

/// An expression for a value of `type`. Nothing for a number that is not finite, which only Yarn has.
std::optional<std::string> spell_test_value(const Bundle& bundle, const Type& type, const Value& value);

/// Whether an expression can name a variable so. Yarn allows more.
bool can_name_in_test(std::string_view name);

} // namespace plotc
