// The changes that the visual editor asks for, as lib/web/src/protocol/operations.ts lists them.
//
// Each touches only the lines that it must. `perform` parses what would be written, and refuses a change that adds a
// syntax error; any other mistake is the writer's to see and mend, as it would be in the text.
#pragma once

#include "edit/rows.hpp"
#include "edit/script_cards.hpp"
#include "edit/story_change.hpp"

#include <variant>

namespace plotc::rows {

/// What the writer saw is no longer there, since another program has changed it.
struct Clash : Failure {
    using Failure::Failure;
};

/// A row as the writer saw it. If lines have moved since, it is found by its text.
struct RowRef {
    std::string card;
    std::uint32_t line = 0; ///< Of the card's text.
    std::string source;
};

/// Where arrows leave a card.
struct Port {
    std::string card;
    std::optional<RowRef> row; ///< Without one, it is the card's foot.
};

struct Spot {
    /// `After` is past the row's block, `Inside` at the start of that, and `End` above the link that ends the card.
    enum class Is : std::uint8_t { Before, After, Inside, End };
    Is is = Is::End;
    RowRef row;
};

struct Point {
    std::int64_t x = 0;
    std::int64_t y = 0;
};

struct PlacedCard {
    std::string card;
    Point at;
};

/// Whole lines of a file, as the writer saw them, with LF between them.
struct Region {
    std::string file;
    std::uint32_t line = 0;
    std::string text;
};

/// A variable or a parameter.
struct TypedName {
    std::string name;
    std::string type; ///< One of `named_types`.
    std::optional<double> low;
    std::optional<double> high;
    std::optional<Piece> value;
    bool is_exposed = false;
};

struct NewDeclaration : TypedName {
    Declares declares = Declares::Unknown;
    Words shown_name;
    std::vector<TypedName> parameters;
    std::vector<std::string> cases;
    std::string base;
};

struct DeclarationRef {
    std::string file;
    std::string name;
    Declares declares = Declares::Unknown;
};

// clang-format off
struct AddFile     { std::string name; Language language{}; std::string beside; };
struct AddNode     { std::string file; Point at; std::string name; std::optional<Port> from; };
struct PlaceNodes  { std::vector<PlacedCard> cards; };
struct RenameNode  { std::string card; std::string name; SaveLosses losses{}; };
struct MoveNode    { std::string card; std::string file; SaveLosses losses{}; };
struct Duplicate   { std::vector<PlacedCard> cards; };
struct DeleteNodes { std::vector<std::string> cards; };
struct SetEntry    { std::string card; bool is_entry = false; };

struct LinkPort   { Port port; std::string to; std::vector<std::optional<Piece>> arguments; };
struct UnlinkPort { Port port; };

struct AddRow     { Spot spot; Content content; Sigil sigil = Sigil::None; RowGuard guard; };
/// It goes to the other side: an option after an npc's line, and an npc's line inside an option.
struct AddReply   { RowRef row; Words words; std::string speaker; bool is_random = false; };
struct Retype     { RowRef row; Words words; };
struct SetSpeaker { RowRef row; std::string speaker; };
struct SetContent { RowRef row; Content content; };
struct SetGuard   { RowRef row; RowGuard guard; };
struct MoveRow    { RowRef row; Spot spot; };
struct DeleteRow  { RowRef row; };

/// `file` is the one that the writer is in. What the whole story shares goes where its like is declared.
struct Declare    { std::string file; NewDeclaration declaration; };
struct Redeclare  { DeclarationRef old; NewDeclaration declaration; };
struct RenameName { DeclarationRef old; std::string name; SaveLosses losses{}; };
struct Undeclare  { DeclarationRef old; };
/// Of a param, or of the argument `name` of the command on `row`. Without a value, the override is taken out.
struct SetOverride { std::string instance; std::string name; std::optional<RowRef> row; std::optional<Piece> value; };

struct SetText { Region was; std::string text; };
/// Adds a whole test to the tests beside `card`'s file.
struct AddTest { std::string card; std::string text; };
// clang-format on

using Operation =
    std::variant<AddFile, AddNode, PlaceNodes, RenameNode, MoveNode, Duplicate, DeleteNodes, SetEntry, LinkPort,
                 UnlinkPort, AddRow, AddReply, Retype, SetSpeaker, SetContent, SetGuard, MoveRow, DeleteRow, Declare,
                 Redeclare, RenameName, Undeclare, SetOverride, SetText, AddTest>;

struct Performed {
    std::string label; ///< For Undo, such as "Delete 2 nodes".
    StoryChange change;
    /// What was made or changed, for the editor to go to: a file as CardFile has its path, and a line of the new text.
    std::string file;
    std::optional<std::uint32_t> line;
};

/// Writes nothing. Throws a Failure that tells a writer why not.
Performed perform(const ScriptCards& cards, const Operation& operation);

/// A first story for a folder that has none.
Performed start_story(const std::string& folder, bool with_example);

/// Where `region` lies now. Throws a Clash if it is gone.
Span find_region(const ScriptCards& cards, const Region& region);

/// The types that a declaration can have, each under the name that a script writes, with no range.
std::vector<std::pair<std::string, Parameter>> named_types(const Bundle& bundle);

} // namespace plotc::rows
