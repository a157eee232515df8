// `fmt` leaves a file with a syntax error alone. An editor formats on each save, often with a line half typed, so here
// only the part with the error is left: its node, its declaration, or its line of a cutscene.
#include "ide/formatting.hpp"

#include "edit/play_calls.hpp"
#include "edit/rewrite.hpp"
#include "ide/trees.hpp"
#include "syntax/parse.hpp"

namespace plotc::ide {
namespace {

/// The parts of a file that are to stay as they are.
class UnreadParts {
  public:
    UnreadParts(const SourceFile& file, const Ast& ast, const Diagnostics& mistakes) : file_(file) {
        const auto start_at = [&](Slice line) { starts_.push_back(file.line_at(line.begin).begin); };
        std::ranges::for_each(ast.declarations, start_at, &Item::line);
        if (file.language == Language::Plot) {
            std::ranges::for_each(ast.statements, start_at, &Statement::line);
        } else {
            std::ranges::for_each(ast.nodes, start_at, &NodeSyntax::line);
        }
        is_unread_.resize(starts_.size());
        for (const Diagnostic& mistake : mistakes) {
            is_unread_[part_at(mistake.span.begin)] = true;
        }
        for (const Slice line : ast.broken_lines) {
            is_unread_[part_at(line.begin)] = true;
        }
        // The comments and blank lines above such a part are placed by it, so they stay too.
        for (std::size_t part = 1; part < starts_.size(); ++part) {
            if (is_unread_[part]) {
                starts_[part] = start_of_gap_above(starts_[part]);
            }
        }
    }

    bool holds_offset(std::uint32_t offset) const { return is_unread_[part_at(offset)]; }

  private:
    std::size_t part_at(std::uint32_t offset) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
    }

    std::uint32_t start_of_gap_above(std::uint32_t start) const {
        for (auto line = line_above(file_, {start, start});
             line && (trim(file_.view(*line)).empty() || is_comment_line(file_.view(*line)));
             line = line_above(file_, *line)) {
            start = line->begin;
        }
        return start;
    }

    const SourceFile& file_;
    std::vector<std::uint32_t> starts_{0};
    std::vector<bool> is_unread_;
};

/// Git's markers and the second side between them are in no tree, and would be taken for blank lines.
bool has_conflict_marker(const SourceFile& file) {
    for (std::optional<Slice> line = file.line_at(0); line; line = line_below(file, *line)) {
        if (file.view(*line).starts_with("<<<<<<<")) {
            return true;
        }
    }
    return false;
}

} // namespace

Edits formatting_of(const Compilation& compilation, FileId file) {
    if (!is_written_file(compilation, file)) {
        return {};
    }
    const SourceFile& source = compilation.project.sources[file];
    if ((source.language != Language::Dialogue && source.language != Language::Plot) || source.unreadable) {
        return {};
    }
    Diagnostics mistakes;
    Ast ast = parse(file, source, mistakes);
    if (!mistakes.empty() && has_conflict_marker(source)) {
        return {};
    }
    const UnreadParts unread(source, ast, mistakes);
    std::erase_if(ast.declarations, [&](const Declaration& row) { return unread.holds_offset(row.line.begin); });
    std::erase_if(ast.nodes, [&](const NodeSyntax& row) { return unread.holds_offset(row.line.begin); });
    std::erase_if(ast.statements, [&](const Statement& row) { return unread.holds_offset(row.line.begin); });
    std::erase_if(ast.comments, [&](const Comment& row) { return unread.holds_offset(row.slice.begin); });

    const bool plays_node =
        std::ranges::any_of(ast.statements, [&](const Statement& row) { return is_play_call(ast, row); });
    Edits edits = format_script(source, ast, plays_node ? play_calls_of(compilation)[file] : PlayCalls());
    std::erase_if(edits, [&](const Edit& edit) { return unread.holds_offset(edit.span.begin); });
    try {
        prove_edits(compilation, edits, Promise::SameStory);
    } catch (const Failure&) {
        return {};
    }
    return edits;
}

} // namespace plotc::ide
