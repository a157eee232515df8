// Code as a script would have it, so that a translator can be told what a condition is.
#pragma once

#include "plotc/bundle.hpp"

#include <span>

namespace plotc {

/// How tightly an expression holds together, loosest first.
enum class Binding : std::uint8_t { Or, And, Not, Comparison, Sum, Product, Sign, Whole };

struct SpeltValue {
    std::string text;
    Binding binding = Binding::Whole;
};

/// The value that `instruction` makes of `operands`. What is very long, or only Yarn's, is given as `...`.
SpeltValue spell_instruction(const Bundle& bundle, const Instruction& instruction,
                             std::span<const SpeltValue> operands);

} // namespace plotc
