// Where in a script the cursor is, and which names can be seen from there.
//
// This and the files that use it are how completion and signature help work: `Surroundings` looks at the lines above,
// line_reading.hpp reads the cursor's own line to learn what is wanted, and offers.hpp lists the names that fit.
#pragma once

#include "base/unicode.hpp"
#include "driver/compile.hpp"
#include "ide/buffer.hpp"

namespace plotc::ide::typing {

enum class Section : std::uint8_t { Nowhere, Declarations, Node, Cutscene, YarnHeader, YarnBody, Test };

/// A parameter of a node or a `let`, as the buffer has it.
struct GivenName {
    std::string_view name;
    std::string_view written; ///< With its type and default.
    Type type;
};

struct Surroundings {
    /// An `offset` past the text is its end, and one inside a letter is that letter's start.
    Surroundings(const Compilation& compiled, const Buffer& edited, std::uint32_t offset);

    const Compilation& compilation;
    const Story& story;
    const Bundle& bundle;
    const Names& names;
    Buffer buffer;
    std::uint32_t cursor = 0;
    Section section = Section::Nowhere;
    std::string_view before; ///< The cursor's line, up to the cursor.
    std::string_view after;  ///< The rest of it.
    /// The line that this one belongs under: a node's header, a declaration, a `test`, or Yarn's `---`.
    std::string_view heading;
    std::string_view above;        ///< The lines between those two.
    GraphId graph = none<GraphId>; ///< Whose nodes and locals need no prefix.
    std::vector<GivenName> parameters;

    bool is_yarn() const { return section == Section::YarnHeader || section == Section::YarnBody; }
    /// The graph of all Yarn scripts.
    GraphId yarn_graph() const;
    /// Of the graph or instance that has this name.
    GraphId graph_named(std::string_view name) const;
    NodeId find_node(std::string_view link) const;
    /// `name`, `$name` or `instance.name`.
    VariableId find_variable(std::string_view written) const;
    /// Such as `int`, `new actor` or `set of Clue`. What follows the type is ignored.
    Type type_spelt(std::string_view written) const;
    /// Whether the script can use what is declared at `declared`. A .dlg file cannot use what Yarn declares.
    bool can_see(Span declared) const;
    /// Where the cursor's line began in the text that was compiled.
    std::uint32_t compiled_line() const;
};

/// What stands between the commas of `list`, which starts after its `(`. A last part with no end is left out.
std::vector<std::string_view> split_list(std::string_view list);

/// Takes the last line off `text`, with its line end.
std::string_view pop_last_line(std::string_view& text);
/// Takes the first line off `text`, with its line end.
std::string_view pop_first_line(std::string_view& text);
std::string_view indentation_of(std::string_view line);
/// Without its indentation. It is empty if the line holds only a comment.
std::string_view content_of(std::string_view line);
/// The name of the node that `header` starts.
std::string_view name_in_header(std::string_view header);

inline bool is_place_part(char32_t c) { return is_name_part(c) || c == '-'; }
inline bool is_link_part(char32_t c) { return is_place_part(c) || c == '.'; }

} // namespace plotc::ide::typing
