// The names of the rules, which is all that a phase needs to report one. lint/catalogue.hpp has their text.
#pragma once

#include <cstdint>

namespace plotc {

enum class Rule : std::uint8_t {
#define PLOTC_RULE(name) name,
#include "base/rule_list.inc"
#undef PLOTC_RULE
};

} // namespace plotc
