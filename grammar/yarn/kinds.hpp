// What the rules for Yarn and the actions of lib/yarn must agree on.
#pragma once

#include "base/unicode.hpp"

namespace plotc::yarn {

enum class Sign : std::uint8_t {
    None,
    Negate,
    Not,
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
};

enum class StatementKind : std::uint8_t {
    Line,
    Option,
    Item, ///< Of a line group.
    If,   ///< Also `<<once>>`.
    ElseIf,
    Else,
    Set,
    Call,
    Jump,
    Detour,
    Return,
    Stop,
    Command,
    Declare,
    Enum,
    Case,
    Broken,
    // These only close blocks, and are not in the tree.
    EndIf,
    EndOnce,
    EndEnum,
    Comment,
};

/// Why a line cannot go on.
enum class SyntaxProblem : std::uint8_t {
    None,
    TooDeep,
    Value,
    Number,
    Variable,
    Name,
    Call,
    Target,
    Tag,
    ClosingQuote,
    ClosingParenthesis,
    ClosingBrace,
    AssignmentSign,
    TwoWords,
    CommandEnd,
    CommandAfterText,
    AfterText,
    AfterCondition,
};

inline bool is_identifier_part(char32_t c) { return is_name_part(c) || c >= 0x3040 || c == U'·' || is_invisible(c); }

} // namespace plotc::yarn
