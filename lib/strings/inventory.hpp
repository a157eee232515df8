// This folder deals with what players read, and with the people who translate and record it.
//
// The inventory lists every such string of a story, with what a translator or an actor needs to know about it. A
// catalog is one language's file, in any of three formats. Going out, the two are merged so that nobody's work is
// dropped; coming in, they are matched by id, and each translation is checked against its source and compiled to a
// pattern.
#pragma once

#include "sema/story.hpp"

namespace plotc {

enum class StringKind : std::uint8_t { Line, Option, ShownName, TextValue };

/// "line", "option", "shown name" or "text value".
std::string_view name_of(StringKind kind);

/// A part of the varying text in a message.
struct PartOf {
    std::size_t chooser = 0; ///< The argument that picks it.
    std::uint32_t part = 0;  ///< From 0. Of an `if`, the first is for true.
};

/// One of the values that fill a text.
struct MessageArgument {
    /// A variable's own name, or words made from the expression, as `gold_times_2`. Equal values share one.
    std::string name;
    Type type;
    VariableId variable = none<VariableId>;    ///< Set if it is just a variable.
    ParameterId parameter = none<ParameterId>; ///< Likewise.
    FormId form = none<FormId>;                ///< Set if it picks the part of a sequence, cycle or shuffle.
    bool is_condition = false;                 ///< It picks the part of an `if`.
    std::string spelling;                      ///< Its expression, as a script would have it.
    std::vector<PartOf> within; ///< It is computed only while all of these are shown, and is otherwise empty.

    bool picks_part() const { return is_condition || form != none<FormId>; }
};

struct PlayerString {
    TextId text{};
    std::string id;
    std::string message; ///< The source as a translator sees it, in ICU MessageFormat.
    StringKind kind = StringKind::Line;
    std::string speaker;   ///< As declared; empty for narration. For a shown name, whose it is.
    std::string direction; ///< With its placeholders by name.
    Span span;             ///< The statement or declaration. For a Unity asset, `written_span` gives the user's place.
    /// Where in the inventory the line or option is that a player reads just before this one, on some path.
    std::optional<std::size_t> previous;
    std::string comment; ///< The writer's: the comment lines straight above, and the one that ends the line.
    std::vector<std::string> former_ids;
    bool has_derived_id = false; ///< Rewording it would change its id, and `plotc tag` would prevent that.
    std::vector<MessageArgument> arguments;
    GraphId graph = none<GraphId>;   ///< Whose locals and params are in reach.
    IdRange<ParameterId> parameters; ///< For a line or an option, those of its node.

    /// Or a choice of forms: it does not always read the same.
    bool has_placeholder() const { return !arguments.empty(); }
    bool has_varying_text() const { return std::ranges::any_of(arguments, &MessageArgument::picks_part); }
};

using Inventory = std::vector<PlayerString>;

/// By file, then by place. Texts with no characters are left out.
Inventory take_inventory(const Story& story, const Sources& sources);

} // namespace plotc
