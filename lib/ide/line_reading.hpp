// What a half-typed line wants next.
//
// The grammar cannot tell this, as it gives up at a line's first mistake and knows no types. So the line is read again
// here, from its start to the cursor and no further, by rules that forgive what they can.
#pragma once

#include "ide/callables.hpp"

namespace plotc::ide::typing {

enum class Wants : std::uint8_t {
    Nothing, ///< But perhaps a keyword.
    Speaker,
    Command,
    Value,    ///< An operand of an expression.
    Name,     ///< A constant of the type, written as its name: a case, an actor, a link, an asset or a state.
    Assignee, ///< What an assignment sets.
    YarnWord, ///< An argument of a Yarn command that may be any text.
    Id,
    Type,
    Enum,
    Animator,
    Base,     ///< What an instance is made from.
    Override, ///< The left side of one.
    Rule,
    OptionText,
};

/// Where a name stands, which settles whether it needs quotes.
enum class Standing : std::uint8_t { Alone, InArguments, InExpression, InYarnWords, InQuotes };

struct Keyword {
    std::string_view word;
    std::string_view then; ///< What must follow it, such as a space.
    std::string_view meaning;
};

struct OpenCall {
    Callable callable;
    std::uint32_t position = 0; ///< Of the argument that the cursor is in.
};

struct Reading {
    Wants wants = Wants::Nothing;
    std::string_view typed; ///< What has been typed of it. It ends at the cursor.
    Type type;
    Standing standing = Standing::Alone;
    std::vector<Keyword> keywords;
    /// The line may be finished, or be going on as prose, so a list must wait for a letter.
    bool waits_for_letter = false;
    bool is_after_value = false;  ///< An operator may follow.
    bool is_constant = false;     ///< It must be known when compiling.
    bool is_stored = false;       ///< The type is a variable's.
    bool is_option = false;       ///< The speaker is an option's.
    bool is_followed = true;      ///< Flow may take the link, unlike that of `visits`.
    bool takes_arguments = false; ///< The link may be given some.
    ActorEffect effect = ActorEffect::Uses;
    GraphId overridden = none<GraphId>; ///< The graph of the instance that is being declared.
    std::string_view declared;          ///< The name whose own value this is.
    std::string_view command;           ///< Whose argument a YarnWord is.
    std::uint32_t position = 0;         ///< Which of its arguments.
    std::optional<OpenCall> call;       ///< The innermost.
};

/// It points into the buffer.
Reading read_line(const Surroundings& around);

/// The type of the whole expression that `text` starts with, or of only its first operand.
Type type_of_expression(const Surroundings& around, std::string_view text);
Type type_of_operand(const Surroundings& around, std::string_view text);
/// The bytes that the first operand of `text` takes.
std::size_t length_of_operand(const Surroundings& around, std::string_view text);

/// The commands of `graph` that have an exposed parameter.
std::vector<StepId> overridable_steps(const Bundle& bundle, GraphId graph);

} // namespace plotc::ide::typing
