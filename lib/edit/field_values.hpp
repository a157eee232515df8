// Between what a field of the visual editor holds and how a script writes it. A field has a constant in its plainest
// form: `1.5`, `Calm`, `0|0|4`, `Knife, Letter` for a set, and a string with no quotes or escapes.
#pragma once

#include "edit/rows.hpp"
#include "edit/script_cards.hpp"

namespace plotc::rows {

/// Where a value is written, which decides what its names mean.
struct Setting {
    const ScriptCards& cards;
    FileId file{};
    NodeId node = none<NodeId>;

    GraphId graph() const;
    /// Of a parameter or a variable; nothing if there is neither.
    std::optional<Type> type_of(std::string_view name) const;

    /// A card's key, or else `written` itself: an instance, `END`, `RETURN` or a link that dangles.
    std::string read_link(std::string_view written) const;
    /// The shortest way to write it here. Throws a Failure if no script can.
    std::string spell_link(const std::string& target) const;
};

Piece read_expression(const Setting& setting, std::string_view written, const Type& type);
/// Throws a Failure if the constant is not one of `type`.
std::string spell_expression(const Setting& setting, const Piece& value, const Type& type);

/// The same for the argument of a command, which is bare text unless it is in braces.
Piece read_argument(const Setting& setting, const Argument& argument, const Type& type);
std::string spell_argument(const Setting& setting, const Piece& value, const Type& type);

/// What a variable of this type starts with if the writer does not say.
Piece first_value(const Bundle& bundle, const Type& type);

} // namespace plotc::rows
