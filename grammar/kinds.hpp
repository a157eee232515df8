// The grammar: PEGTL rules for one line of a .dlg or .plot file, and in yarn/ for one line of Yarn.
//
// The rules build nothing. lib/syntax and lib/yarn attach their own actions to them, and so the rules include nothing
// from there. What the two sides must agree on is in this file and in yarn/kinds.hpp, neither of which needs PEGTL.
#pragma once

#include <cstdint>

namespace plotc {

/// The word that a declaration starts with.
enum class Declares : std::uint8_t {
    Unknown,
    Dialogue,
    Player,
    Npc,
    Enum,
    Var,
    Local,
    Let,
    Param,
    Extern,
    Command,
    Function,
    Actor,
    Assets,
    Instance,
    Animator,
    Drive
};

namespace grammar {

/// What was expected where a line could not go on. syntax/problems.cpp puts each into a writer's words.
enum class Problem : std::uint8_t {
    None,
    TooDeep,
    Value,
    NumberEnd,
    ClosingParenthesis,
    ClosingBrace,
    Chooser,
    ChooserComma,
    Offset,
    FormKey,
    FormOpening,
    FormClosing,
    NextForm,
    PartsClosing,
    ThirdPart,
    ClosingBracket,
    ClosingQuote,
    CodePoint,
    LineEnd,
    AfterLink,
    AfterQuote,
    Link,
    NodeName,
    AfterNodeName,
    Command,
    CommandColon,
    Variable,
    AssignmentSign,
    SecondGuard,
    MisplacedSigil,
    Declaration,
    Name,
    Type,
    Colon,
    Equals,
    Quoted,
    By,
};

} // namespace grammar
} // namespace plotc
