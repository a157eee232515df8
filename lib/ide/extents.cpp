#include "ide/extents.hpp"

namespace plotc::ide {
namespace {

/// `offset` is the end of a block's last statement. Gives the end of the closer that comes next, if one does.
std::uint32_t past_yarn_closer(const SourceFile& file, std::uint32_t offset) {
    Slice line = file.line_at(offset);
    std::string_view rest = trim(file.view({offset, line.end}));
    while (rest.empty() || rest.starts_with("//") || rest.starts_with('#')) {
        const std::optional<Slice> next = line_below(file, line);
        if (!next) {
            return offset;
        }
        rest = trim(file.view(line = *next));
    }
    return yarn_closer_in(rest).empty() ? offset : file.slice_of(rest.substr(0, rest.find(">>") + 2)).end;
}

std::vector<std::uint32_t> yarn_block_ends(const FileTrees& trees) {
    using Is = yarn::Statement::Is;
    const std::vector<yarn::Statement>& statements = trees.script.statements;
    std::vector<std::uint32_t> ends(statements.size());
    for (auto i = static_cast<std::uint32_t>(statements.size()); i-- > 0;) {
        std::uint32_t last = i;
        for (std::uint32_t child = i + 1; child < statements[i].block_end;
             child = std::max(child + 1, statements[child].block_end)) {
            last = child;
        }
        const Is is = statements[last].is;
        const bool has_closer = is == Is::If || is == Is::ElseIf || is == Is::Else || is == Is::Enum;
        ends[i] =
            last == i ? statements[i].whole.end : (has_closer ? past_yarn_closer(trees.file, ends[last]) : ends[last]);
    }
    return ends;
}

} // namespace

std::string_view yarn_closer_in(std::string_view text) {
    const std::string_view inner = text.starts_with("<<") ? trim(text.substr(2)) : "";
    const std::string_view word = take_while(inner, is_letter);
    const bool is_closer = word == "endif" || word == "endonce" || word == "endenum";
    return is_closer && trim(inner.substr(word.size())).starts_with(">>") ? word : "";
}

Slice extent_of(const SourceFile& file, const Ast& ast, const Declaration& declaration) {
    const Slice last = declaration.items.empty() ? Slice() : ast.items[declaration.items.end - 1].line;
    return {declaration.line.begin, file.line_at(std::max(declaration.line.end, last.end)).end};
}

Slice extent_of(const SourceFile& file, const Ast& ast, const NodeSyntax& node) {
    const Slice last = node.statements.empty() ? node.line : ast.statements[node.statements.end - 1].line;
    return {node.line.begin, file.line_at(last.end).end};
}

Slice extent_of(const SourceFile& file, const yarn::Script& script, const yarn::NodeSyntax& node) {
    const auto stop =
        static_cast<std::uint32_t>(&node == &script.nodes.back() ? file.text.size() : (&node + 1)->start.begin);
    const Slice last = node.statements.empty() ? node.start : script.statements[node.statements.end - 1].whole;
    Slice extent{node.start.begin, file.line_at(last.end).end};
    for (auto line = line_below(file, file.line_at(last.end)); line && line->begin < stop;
         line = line_below(file, *line)) {
        const std::string_view text = trim(file.view(*line));
        extent.end = text.empty() || is_comment_line(text) ? extent.end : std::min(line->end, stop);
        if (text.starts_with("===")) {
            break;
        }
    }
    return extent;
}

Slice extent_of(const SourceFile& file, const playtest::Test& test) {
    Slice line = whole_lines(file, {test.extent.end - 1, test.extent.end - 1});
    // The next test may be indented, and the comments above it are its own.
    const auto is_outside = [&] {
        return line.end > test.extent.end || trim(file.view(line)).empty() || is_comment_line(file.view(line));
    };
    while (line.begin > test.span.begin && is_outside()) {
        line = line_above(file, line).value_or(Slice());
    }
    return {test.span.begin, line.end};
}

Slice name_of_test(const SourceFile& file, const playtest::Test& test) {
    const std::string_view line = file.view(test.span.slice());
    return file.slice_of(trim(line.substr(take_while(line, is_letter).size())));
}

std::vector<std::uint32_t> block_ends_of(const FileTrees& trees) {
    if (trees.file.language == Language::Yarn) {
        return yarn_block_ends(trees);
    }
    std::vector<std::uint32_t> ends;
    ends.reserve(trees.ast.statements.size());
    for (const Statement& statement : trees.ast.statements) {
        ends.push_back(trees.ast.statements[statement.block_end - 1].line.end);
    }
    return ends;
}

} // namespace plotc::ide
