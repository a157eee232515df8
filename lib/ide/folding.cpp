#include "ide/folding.hpp"

#include "ide/extents.hpp"

namespace plotc::ide {
namespace {

void add_comment_folds(const SourceFile& file, std::vector<Fold>& folds) {
    bool follows_comment = false;
    for (std::optional<Slice> line = file.line_at(0); line; line = line_below(file, *line)) {
        const bool is_comment = is_comment_line(file.view(*line));
        if (is_comment && follows_comment) {
            folds.back().slice.end = line->end;
        } else if (is_comment) {
            folds.push_back({*line, true});
        }
        follows_comment = is_comment;
    }
}

void add_state_folds(std::span<const Item> states, std::vector<Fold>& folds) {
    for (std::size_t i = 0; i < states.size(); ++i) {
        std::size_t last = i;
        while (last + 1 < states.size() && states[last + 1].depth > states[i].depth) {
            ++last;
        }
        folds.push_back({{states[i].line.begin, states[last].line.end}});
    }
}

/// Some of them lie on one line, and are no folds.
std::vector<Fold> all_extents(const FileTrees& trees) {
    std::vector<Fold> folds;
    for (const Declaration& declaration : trees.ast.declarations) {
        folds.push_back({extent_of(trees.file, trees.ast, declaration)});
        if (declaration.declares == Declares::Animator) {
            add_state_folds(declaration.items.of(trees.ast.items), folds);
        }
    }
    for (const NodeSyntax& node : trees.ast.nodes) {
        if (!node.line.empty()) {
            folds.push_back({extent_of(trees.file, trees.ast, node)});
        }
    }
    for (const yarn::NodeSyntax& node : trees.script.nodes) {
        folds.push_back({extent_of(trees.file, trees.script, node)});
    }
    const std::vector<std::uint32_t> ends = block_ends_of(trees);
    for (std::uint32_t i = 0; i < ends.size(); ++i) {
        const Slice own =
            trees.file.language == Language::Yarn ? trees.script.statements[i].whole : trees.ast.statements[i].line;
        if (ends[i] > own.end) {
            folds.push_back({{own.begin, ends[i]}});
        }
    }
    for (const playtest::Test& test : trees.compilation.suite.tests) {
        if (test.span.file == trees.id) {
            folds.push_back({extent_of(trees.file, test)});
        }
    }
    add_comment_folds(trees.file, folds);
    return folds;
}

} // namespace

std::vector<Fold> folds_of(const Compilation& compilation, FileId file) {
    std::vector<Fold> folds;
    if (!is_written_file(compilation, file) ||
        (tree_of(compilation, file) == nullptr && !compilation.project.files[file].is_test)) {
        return folds;
    }
    const FileTrees trees(compilation, file);
    std::vector<Fold> extents = all_extents(trees);
    std::ranges::stable_sort(extents, {}, [](const Fold& fold) { return fold.slice.begin; });
    std::vector<std::uint32_t> open_ends;
    std::optional<std::uint32_t> last_start;
    // Yarn allows several commands on a line, so its blocks can start on one line or cross.
    for (Fold fold : extents) {
        const Slice first_line = trees.file.line_at(fold.slice.begin);
        fold.slice.end = trees.file.line_at(fold.slice.end).end;
        while (!open_ends.empty() && open_ends.back() < first_line.begin) {
            open_ends.pop_back();
        }
        if (fold.slice.end > first_line.end && last_start != first_line.begin &&
            (open_ends.empty() || fold.slice.end <= open_ends.back())) {
            folds.push_back(fold);
            open_ends.push_back(fold.slice.end);
            last_start = first_line.begin;
        }
    }
    return folds;
}

} // namespace plotc::ide
