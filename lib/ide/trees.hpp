// One file's trees, and how to find the rows of a tree that lie in a stretch of its text.
#pragma once

#include "base/unicode.hpp"
#include "driver/compile.hpp"
#include "playtest/test_file.hpp"

namespace plotc::ide {

/// Null if the file is no script.
const Ast* tree_of(const Compilation& compilation, FileId file);
/// Null if the file is no Yarn script.
const yarn::Script* script_of(const Compilation& compilation, FileId file);

/// Whether the project has this file, and it is one that a writer can have open.
bool is_written_file(const Compilation& compilation, FileId file);

/// Whichever language the file is in, the trees of the others are there and empty, so most code need not ask.
class FileTrees {
  public:
    /// `written` is a file that `is_written_file`.
    FileTrees(const Compilation& whole, FileId written);
    FileTrees(const FileTrees&) = delete;
    FileTrees& operator=(const FileTrees&) = delete;

    std::string_view view(Slice slice) const { return file.view(slice); }
    Slice slice_of(std::string_view part) const { return file.slice_of(part); }

    const Compilation& compilation;
    const Story& story;
    const FileId id;
    const SourceFile& file;
    /// A compile does not keep the trees of tests, so this one is parsed again.
    const playtest::TestFile tests;
    const Ast& ast; ///< Of a test, it has only the terms.
    const yarn::Script& script;
    const GraphId graph; ///< `none` for Yarn, for a test, and for a file of declarations.
};

/// The rows that start in `lines`, which are whole ones. The rows of each line must follow those of the line above.
template <class Row, class Where> std::span<const Row> rows_in(const std::vector<Row>& rows, Slice lines, Where where) {
    const auto first =
        std::ranges::partition_point(rows, [&](const Row& row) { return std::invoke(where, row).begin < lines.begin; });
    const auto stop = std::partition_point(first, rows.end(),
                                           [&](const Row& row) { return std::invoke(where, row).begin <= lines.end; });
    return std::span(rows).subspan(static_cast<std::size_t>(first - rows.begin()),
                                   static_cast<std::size_t>(stop - first));
}

/// The last row that starts at `offset` or before it; null if there is none.
template <class Row, class Where>
const Row* row_before(const std::vector<Row>& rows, std::uint32_t offset, Where where) {
    const auto after =
        std::ranges::partition_point(rows, [&](const Row& row) { return std::invoke(where, row).begin <= offset; });
    return after == rows.begin() ? nullptr : &*(after - 1);
}

/// The declarations that have their own line, or one of their block, in `lines`.
std::span<const Declaration> declarations_in(const Ast& ast, Slice lines);
/// The one whose name `symbol` has; null unless a .dlg file declares it.
const Declaration* declaration_of(const Compilation& compilation, Symbol symbol);

/// What the game's C# and its .ysls.json files say of a command or a function, in that order.
std::vector<const yarn::Definition*> definitions_named(const Compilation& compilation, std::string_view name,
                                                       bool is_function);

/// From the start of the first line that `part` touches to the end of the last. What lies past the file is left out.
Slice whole_lines(const SourceFile& file, Slice part);
/// Nothing below the last line, and above the first.
std::optional<Slice> line_below(const SourceFile& file, Slice line);
std::optional<Slice> line_above(const SourceFile& file, Slice line);

inline bool holds(Slice outer, Slice inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }
inline bool is_comment_line(std::string_view line) { return trim_start(line, is_gap).starts_with("//"); }

/// At most `most` bytes of it, and then a `…` if there was more.
std::string shortened(std::string_view text, std::size_t most);

} // namespace plotc::ide
