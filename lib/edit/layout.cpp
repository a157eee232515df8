// Where lines stand: four spaces a level, comments with what they describe, and one blank line before each node.
#include "edit/layout.hpp"
#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "edit/printer.hpp"
#include "syntax/parse.hpp"

#include <algorithm>

namespace plotc {
namespace {

struct LaidLine {
    std::string_view whole;
    std::string_view indent;
    std::string_view end;
    std::string code;
    std::string_view comment;
    std::size_t depth = 0;
    bool is_header = false;
    bool wants_blank_above = false;

    bool is_blank() const { return code.empty() && comment.empty(); }
};

std::vector<LaidLine> read_lines(const SourceFile& file, const Ast& ast, const PlayCalls& plays) {
    std::vector<LaidLine> lines;
    for (const std::string_view whole : split_lines(file.text)) {
        lines.push_back({whole, take_while(whole, is_gap), whole.substr(whole.find_last_not_of("\r\n") + 1)});
    }
    const auto line_of = [&](Slice slice) -> LaidLine& {
        return *std::ranges::partition_point(
            lines, [&](const LaidLine& line) { return file.slice_of(line.whole).end <= slice.begin; });
    };
    const auto put = [&](Slice slice, std::string code, std::size_t depth) {
        LaidLine& line = line_of(slice);
        line.code = std::move(code);
        line.depth = depth;
    };
    const LinePrinter printer(file, ast, plays);
    for (const Declaration& declaration : ast.declarations) {
        put(declaration.line, printer.declaration(declaration), 0);
        for (const Item& item : declaration.items.of(ast.items)) {
            if (item.depth > 0) {
                put(item.line, printer.item(declaration, item), item.depth);
            }
        }
    }
    for (const NodeSyntax& node : ast.nodes) {
        if (!node.line.empty()) {
            put(node.line, printer.header(node), 0);
            line_of(node.line).is_header = true;
        }
    }
    for (const Statement& statement : ast.statements) {
        put(statement.line, printer.statement(statement), statement.depth);
    }
    for (const Comment& comment : ast.comments) {
        line_of(comment.slice).comment = trim_end(file.view(comment.slice), is_blank);
    }
    return lines;
}

/// A comment goes with the line below it, unless it is lined up with the one above.
void place_comments(std::vector<LaidLine>& lines) {
    const LaidLine margin;
    const LaidLine* above = &margin;
    for (std::size_t first = 0, stop = 0; first < lines.size(); first = stop + 1) {
        for (stop = first; stop < lines.size() && lines[stop].code.empty(); ++stop) {
        }
        const LaidLine& below = stop < lines.size() ? lines[stop] : margin;
        for (std::size_t i = first; i < stop; ++i) {
            lines[i].depth =
                lines[i].indent == above->indent && above->depth > below.depth ? above->depth : below.depth;
        }
        if (below.is_header) {
            std::size_t top = stop;
            while (top > first && !lines[top - 1].is_blank() && lines[top - 1].depth == 0) {
                --top;
            }
            lines[top].wants_blank_above = true;
        }
        above = &below;
    }
}

std::string compose(const LaidLine& line) {
    const std::string indent(line.depth * 4, ' ');
    std::string text = indent + line.code + (line.code.empty() || line.comment.empty() ? "" : "  ");
    text += line.comment;
    if (text.size() > max_line_bytes) { // the added spaces must not take it past the limit
        text = indent + std::string(line.whole.substr(line.indent.size(),
                                                      line.whole.size() - line.indent.size() - line.end.size()));
    }
    return text;
}

} // namespace

bool is_play_call(const Ast& ast, const Statement& statement) {
    return statement.body == Body::Command && !statement.parts.empty() &&
           !ast.arguments[statement.parts.begin].call.empty();
}

Edits format_script(const SourceFile& file, const Ast& ast, const PlayCalls& plays) {
    std::vector<LaidLine> lines = read_lines(file, ast, plays);
    place_comments(lines);
    std::size_t stop = lines.size();
    while (stop > 0 && lines[stop - 1].is_blank()) {
        --stop;
    }
    Edits edits;
    const auto change = [&](std::string_view before, std::string after) {
        if (before != after) {
            edits.push_back({{ast.file, file.slice_of(before)}, std::move(after)});
        }
    };
    std::string_view end = "\n";
    bool follows_text = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const LaidLine& line = lines[i];
        if (line.is_blank()) {
            change(line.whole, std::string(std::exchange(follows_text, false) && i < stop ? end : ""));
            continue;
        }
        if (std::exchange(follows_text, true) && line.wants_blank_above) {
            change(line.whole.substr(0, 0), std::string(end));
        }
        end = line.end.empty() ? end : line.end;
        change(line.whole, compose(line).append(end));
    }
    return edits;
}

} // namespace plotc
