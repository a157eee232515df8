// The one table of operators. Whatever must know how many values an operator takes, or what sort it is, asks here.
//
// An operator's number is its row, and binary bundles hold that number, so a new one goes at the end. Nothing else
// follows from the order. lib/unity/Runtime/Core/Operators.cs has the same tables, and a test holds it to these.
#pragma once

#include "plotc/bundle.hpp"

#include <array>

namespace plotc {

/// The `a` of Op::Yarn.
enum class YarnOp : std::uint8_t {
    Random,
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

enum class OpClass : std::uint8_t {
    End,
    Constant,
    Story, ///< Asks what the story remembers, or which node a title names.
    Game,
    Dice,
    Format,
    Junction, ///< `and` and `or`, which may skip their second value.
    Yarn,     ///< The YarnOp tells.
    Skip,     ///< It may skip a value, and pushes none of its own.
    Apply,    ///< The `let` tells.
    // The result of these depends on their values alone.
    Logic,
    Arithmetic,
    Rounding, ///< It gives a whole number.
    Comparison,
    Vector,
    Conversion,
    Set,
};

struct Operator {
    Op op;
    OpClass is;
    std::uint8_t stored; ///< How many of an instruction's `a` and `b` a binary bundle holds.
    std::uint8_t arity;  ///< How many values it takes; 0 where the instruction or its function says.
    std::string_view json_name;
    /// Names its result in a translator's placeholder, as in `{gold_plus_1}`. Changing one makes translations stale.
    std::string_view word;
    bool is_infix; ///< That word stands between the names of its values.
};

struct YarnOperator {
    YarnOp op;
    OpClass is;
    std::uint8_t arity; ///< For Pick, the fewest.
    Kind result;        ///< For Pick, its values tell.
    std::string_view json_name;
    std::string_view word;
    bool is_infix;
};

// clang-format off
inline constexpr auto operators = std::to_array<Operator>({
    {Op::Done,         OpClass::End,        0, 0, "",            "",         false},
    {Op::Bool,         OpClass::Constant,   1, 0, "bool",        "",         false},
    {Op::Int,          OpClass::Constant,   1, 0, "int",         "",         false},
    {Op::Float,        OpClass::Constant,   1, 0, "float",       "",         false},
    {Op::String,       OpClass::Constant,   1, 0, "string",      "",         false},
    {Op::Text,         OpClass::Constant,   1, 0, "text",        "",         false},
    {Op::Case,         OpClass::Constant,   2, 0, "case",        "",         false},
    {Op::Link,         OpClass::Constant,   2, 0, "link",        "",         false},
    {Op::Get,          OpClass::Story,      2, 0, "get",         "",         false},
    {Op::Visits,       OpClass::Story,      0, 1, "visits",      "",         false},
    {Op::Seen,         OpClass::Story,      1, 0, "seen",        "",         false},
    {Op::Call,         OpClass::Game,       1, 0, "call",        "",         false},
    {Op::Random,       OpClass::Dice,       0, 2, "random",      "",         false},
    {Op::Format,       OpClass::Format,     2, 0, "format",      "",         false},
    {Op::FormatText,   OpClass::Format,     2, 0, "format_text", "",         false},
    {Op::And,          OpClass::Junction,   1, 2, "and",         "and",      true},
    {Op::Or,           OpClass::Junction,   1, 2, "or",          "or",       true},
    {Op::Not,          OpClass::Logic,      0, 1, "not",         "not",      false},
    {Op::Negate,       OpClass::Arithmetic, 0, 1, "negate",      "minus",    false},
    {Op::Abs,          OpClass::Arithmetic, 0, 1, "abs",         "abs",      false},
    {Op::Floor,        OpClass::Rounding,   0, 1, "floor",       "floor",    false},
    {Op::Ceil,         OpClass::Rounding,   0, 1, "ceil",        "ceil",     false},
    {Op::Round,        OpClass::Rounding,   0, 1, "round",       "round",    false},
    {Op::Add,          OpClass::Arithmetic, 0, 2, "+",           "plus",     true},
    {Op::Subtract,     OpClass::Arithmetic, 0, 2, "-",           "minus",    true},
    {Op::Multiply,     OpClass::Arithmetic, 0, 2, "*",           "times",    true},
    {Op::Divide,       OpClass::Arithmetic, 0, 2, "/",           "over",     true},
    {Op::Remainder,    OpClass::Arithmetic, 0, 2, "%",           "mod",      true},
    {Op::Equal,        OpClass::Comparison, 0, 2, "==",          "is",       true},
    {Op::NotEqual,     OpClass::Comparison, 0, 2, "!=",          "is_not",   true},
    {Op::Less,         OpClass::Comparison, 0, 2, "<",           "below",    true},
    {Op::LessEqual,    OpClass::Comparison, 0, 2, "<=",          "at_most",  true},
    {Op::Greater,      OpClass::Comparison, 0, 2, ">",           "above",    true},
    {Op::GreaterEqual, OpClass::Comparison, 0, 2, ">=",          "at_least", true},
    {Op::Min,          OpClass::Arithmetic, 0, 2, "min",         "min",      false},
    {Op::Max,          OpClass::Arithmetic, 0, 2, "max",         "max",      false},
    {Op::Vec2,         OpClass::Vector,     0, 2, "vec2",        "vec2",     false},
    {Op::Clamp,        OpClass::Arithmetic, 0, 3, "clamp",       "clamp",    false},
    {Op::Vec3,         OpClass::Vector,     0, 3, "vec3",        "vec3",     false},
    {Op::Yarn,         OpClass::Yarn,       2, 0, "yarn",        "",         false},
    {Op::Turn,         OpClass::Story,      1, 0, "turn",        "",         false},
    {Op::Shown,        OpClass::Skip,       2, 0, "shown",       "",         false},
    {Op::Set,          OpClass::Set,        2, 0, "set",         "set",      false},
    {Op::In,           OpClass::Comparison, 0, 2, "in",          "in",       true},
    {Op::NotIn,        OpClass::Comparison, 0, 2, "not_in",      "not_in",   true},
    {Op::Count,        OpClass::Rounding,   0, 1, "count",       "count",    false},
    {Op::Argument,     OpClass::Story,      1, 0, "argument",    "",         false},
    {Op::Apply,        OpClass::Apply,      2, 0, "apply",       "",         false},
});

inline constexpr auto yarn_operators = std::to_array<YarnOperator>({
    {YarnOp::Random,       OpClass::Dice,       0, Kind::Float,  "random",       "random",          false},
    {YarnOp::Dice,         OpClass::Dice,       1, Kind::Float,  "dice",         "dice",            false},
    {YarnOp::Link,         OpClass::Story,      1, Kind::Link,   "link",         "link",            false},
    {YarnOp::Visits,       OpClass::Story,      1, Kind::Float,  "visits",       "visits",          false},
    {YarnOp::HasContent,   OpClass::Story,      1, Kind::Bool,   "has_content",  "has_any_content", false},
    {YarnOp::Negate,       OpClass::Arithmetic, 1, Kind::Float,  "negate",       "minus",           false},
    {YarnOp::Round,        OpClass::Rounding,   1, Kind::Float,  "round",        "round",           false},
    {YarnOp::Floor,        OpClass::Rounding,   1, Kind::Float,  "floor",        "floor",           false},
    {YarnOp::Ceil,         OpClass::Rounding,   1, Kind::Float,  "ceil",         "ceil",            false},
    {YarnOp::Increase,     OpClass::Rounding,   1, Kind::Float,  "inc",          "inc",             false},
    {YarnOp::Decrease,     OpClass::Rounding,   1, Kind::Float,  "dec",          "dec",             false},
    {YarnOp::Fraction,     OpClass::Rounding,   1, Kind::Float,  "decimal",      "decimal",         false},
    {YarnOp::Truncate,     OpClass::Rounding,   1, Kind::Float,  "int",          "int",             false},
    {YarnOp::ToText,       OpClass::Conversion, 1, Kind::String, "to_text",      "string",          false},
    {YarnOp::ToNumber,     OpClass::Conversion, 1, Kind::Float,  "to_number",    "number",          false},
    {YarnOp::ToBool,       OpClass::Conversion, 1, Kind::Bool,   "to_bool",      "bool",            false},
    {YarnOp::ToWhole,      OpClass::Conversion, 1, Kind::Int,    "to_whole",     "",                false},
    {YarnOp::RandomRange,  OpClass::Dice,       2, Kind::Float,  "random_range", "random_range",    false},
    {YarnOp::Add,          OpClass::Arithmetic, 2, Kind::Float,  "+",            "plus",            true},
    {YarnOp::Subtract,     OpClass::Arithmetic, 2, Kind::Float,  "-",            "minus",           true},
    {YarnOp::Multiply,     OpClass::Arithmetic, 2, Kind::Float,  "*",            "times",           true},
    {YarnOp::Divide,       OpClass::Arithmetic, 2, Kind::Float,  "/",            "over",            true},
    {YarnOp::Remainder,    OpClass::Arithmetic, 2, Kind::Float,  "%",            "mod",             true},
    {YarnOp::LessEqual,    OpClass::Comparison, 2, Kind::Bool,   "<=",           "at_most",         true},
    {YarnOp::GreaterEqual, OpClass::Comparison, 2, Kind::Bool,   ">=",           "at_least",        true},
    {YarnOp::Both,         OpClass::Logic,      2, Kind::Bool,   "and",          "and",             true},
    {YarnOp::Either,       OpClass::Logic,      2, Kind::Bool,   "or",           "or",              true},
    {YarnOp::Min,          OpClass::Arithmetic, 2, Kind::Float,  "min",          "min",             false},
    {YarnOp::Max,          OpClass::Arithmetic, 2, Kind::Float,  "max",          "max",             false},
    {YarnOp::RoundPlaces,  OpClass::Arithmetic, 2, Kind::Float,  "round_places", "round_places",    false},
    {YarnOp::Format,       OpClass::Conversion, 2, Kind::String, "format",       "format",          false},
    {YarnOp::Pick,         OpClass::Conversion, 2, Kind::Float,  "pick",         "value",           false},
});
// clang-format on

template <class Rows> constexpr bool has_each_in_its_row(const Rows& table) {
    for (std::size_t row = 0; row < table.size(); ++row) {
        if (raw(table[row].op) != row) {
            return false;
        }
    }
    return true;
}
static_assert(has_each_in_its_row(operators) && has_each_in_its_row(yarn_operators));

/// A damaged bundle may hold any number. Only one that passes this may be looked up.
constexpr bool is_known(Op op) { return raw(op) < operators.size(); }

constexpr const Operator& operator_of(Op op) { return operators[raw(op)]; }
constexpr const YarnOperator& operator_of(YarnOp op) { return yarn_operators[raw(op)]; }

constexpr std::size_t arity(YarnOp op) { return operator_of(op).arity; }

/// Whether `compute` can give its result. The others ask the dice or the story.
constexpr bool is_pure(YarnOp op) {
    return operator_of(op).is != OpClass::Dice && operator_of(op).is != OpClass::Story;
}

} // namespace plotc
