// What a story written in Yarn needs beyond plotc's own operations: .NET's arithmetic, conversions and printing.
#pragma once

#include "plotc/value.hpp"

namespace plotc {

/// The `a` of Op::Yarn, by how many values each takes.
enum class YarnOp : std::uint8_t {
    Random,
    // One.
    Dice,
    Link,       ///< The node that a title names.
    Visits,     ///< Of the node that a title names.
    HasContent, ///< Whether the node that a title names has anything to play now.
    Negate,
    Round,
    Floor,
    Ceil,
    Increase,
    Decrease,
    Fraction,
    Truncate,
    ToText,
    ToNumber,
    ToBool,
    ToWhole, ///< An int, for a parameter or variable that a .dlg declares so.
    // Two.
    RandomRange,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    LessEqual,
    GreaterEqual,
    Both,
    Either,
    Min,
    Max,
    RoundPlaces,
    Format,
    /// Takes an enum's case, and then a value for each case of the enum. Gives the one at that position.
    Pick,
};

/// For Pick, the fewest.
constexpr std::size_t arity(YarnOp op) { return op == YarnOp::Random ? 0 : (op < YarnOp::RandomRange ? 1 : 2); }

/// Whether `compute` can give its result. The others ask the dice or the story.
constexpr bool is_pure(YarnOp op) { return op > YarnOp::HasContent && op != YarnOp::RandomRange; }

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

/// Whether it is a Jump or a Play to a title that is only known in play.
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
