// What a story written in Yarn needs beyond plotc's own operations: .NET's arithmetic, conversions and printing.
#pragma once

#include "plotc/operators.hpp"
#include "plotc/value.hpp"

namespace plotc {

/// A float that may be infinite, or not a number.
inline constexpr Type yarn_number{Kind::Float, 1};
/// A string that any value becomes by being printed: the result of a function whose type no script tells.
inline constexpr Type yarn_anything{Kind::String, 1};

/// `random()` draws one of this many: as many as a float has between 0 and 1, evenly spaced.
inline constexpr std::int32_t random_fractions = 1 << 24;

/// A node with this tag counts as never visited.
inline constexpr std::string_view untracked_tag = "tracking:never";

/// The name of the `let` that tells whether a node group has a member that can play.
inline std::string content_test_name(std::string_view title) { return "has_any_content(" + std::string(title) + ")"; }

/// Whether it is a link that is only known in play: to a title that is computed, or to a node's argument.
bool is_computed_link(const Bundle& bundle, const Step& step);

/// Throws Fault.
Value compute(const Bundle& bundle, YarnOp op, std::span<const Value> operands);

/// It does not depend on the rounding mode, which a game may have changed.
double round_half_even(double number);

/// The nearest int, with halves going to the even one. Throws Fault.
std::int32_t to_nearest_int(const Value& number);

/// As .NET prints it: `True`, `1E+09`, `NaN`.
std::string yarn_text(const Bundle& bundle, const Value& value);

/// `String.Format` for one value, in the invariant culture. Throws a Fault for a format that it does not know.
std::string format_like_dotnet(const Bundle& bundle, std::string_view format, const Value& value);

struct CommandWord {
    std::string text;
    std::size_t begin = 0; ///< With its quotes.
    std::size_t end = 0;
};

/// Spaces part the words, except in double quotes, where `\"` and `\\` are escapes.
std::vector<CommandWord> split_command(std::string_view text);

} // namespace plotc
