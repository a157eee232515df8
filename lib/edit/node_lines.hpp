// The statements of one node as a tree, and the edits that put lines into it and take them out.
//
// Neighbours mean something in a script: options side by side are one menu, and an `[else]` belongs to the line above.
// These edits keep such runs whole and apart, so that no other statement comes to mean something new.
#pragma once

#include "base/edits.hpp"
#include "syntax/ast.hpp"

#include <set>

namespace plotc::rows {

class NodeLines {
  public:
    using Index = std::uint32_t; ///< Into the file's statements.
    static constexpr Index top = 0xFFFFFFFFU;

    /// A place among the children of `parent`.
    struct Gap {
        Index parent = top;
        std::size_t position = 0;
    };

    NodeLines(const SourceFile& source, const Ast& tree, std::uint32_t node)
        : file(source), ast(tree), node_(ast.nodes[node]) {}

    const Statement& operator[](Index index) const { return ast.statements[index]; }
    std::optional<Index> statement_on(Slice line) const;
    std::vector<Index> children_of(Index parent) const;
    Gap gap_before(Index index) const;
    Gap gap_after(Index index) const;
    /// Above the link that ends this block, if one does.
    Gap gap_at_end(Index parent) const;
    /// The unguarded `->` that ends this block.
    std::optional<Index> closing_link_of(Index parent) const;
    /// From the start of its line to the end of the last line of its block.
    Slice lines_of(Index index) const;
    std::string_view indent_of(Index index) const;

    /// The nearest gap, up or down, where a statement with this sigil splits no menu, group or chain of guards.
    Gap outside_runs(Gap gap, Sigil sigil, bool looks_down) const;
    /// `lines` have LF between them, and no indent but that of their own blocks.
    Edit insertion(Gap gap, std::string_view lines) const;
    /// Takes out these statements, their blocks, and whatever would be left guarding or ordering nothing.
    Edits removal(const std::set<Index>& statements) const;
    /// Takes the guard off a statement that has no sigil, and lifts its block if it stood alone.
    Edits without_guard(Index index) const;

    const SourceFile& file;
    const Ast& ast;

  private:
    class Removal;

    std::string indent_at(Gap gap) const;
    Edit edit(Slice slice, std::string text) const { return {{ast.file, slice}, std::move(text)}; }

    const NodeSyntax& node_;
};

/// An `[elif]` or an `[else]` that belongs to the statement above.
inline bool continues_chain(const Statement& statement) {
    return statement.sigil == Sigil::None && (statement.guard == Guard::Elif || statement.guard == Guard::Else);
}

/// The whole lines that `part` touches, with their last line end.
Slice with_line_end(const SourceFile& file, Slice part);
/// `text` with the file's own line end for each LF, and `indent` before each later line that is not empty.
std::string as_lines_of(const SourceFile& file, std::string_view text, std::string_view indent = "");
/// What the file indents a block by.
std::string indent_unit(const SourceFile& file, const Ast& ast);

} // namespace plotc::rows
