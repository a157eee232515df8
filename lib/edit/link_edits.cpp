// The operations on a card's ports.
#include "edit/drafting.hpp"
#include "edit/row_spelling.hpp"

#include <fmt/core.h>

namespace plotc::rows {
namespace {

bool is_link_statement(const OpenCard& open, NodeLines::Index index) {
    return !link_target_in(open.cards, open.card.file, open.lines[index]).empty();
}

/// The statement whose link leaves this port, if there is one.
std::optional<NodeLines::Index> link_at(const OpenCard& open, const Port& port) {
    const NodeLines::Index owner = port.row ? open.statement(*port.row) : NodeLines::top;
    return port.row && is_link_statement(open, owner) ? std::optional(owner) : open.lines.closing_link_of(owner);
}

/// The first line of the node that `link` leads to, if it starts with one.
std::optional<Content> borrowed_line(const OpenCard& open, const Statement& link) {
    const ScriptCard* target = open.cards.find_card(open.reader.content_of(link).name);
    const Ast* ast = target != nullptr ? open.cards.find_file(target->file)->ast : nullptr;
    const Range statements =
        ast != nullptr && target->syntax < ast->nodes.size() ? ast->nodes[target->syntax].statements : Range();
    if (statements.empty() || ast->statements[statements.begin].body != Body::Prose) {
        return std::nullopt;
    }
    Content line = RowReader(open.cards, *target).content_of(ast->statements[statements.begin]);
    // What it computes may be the other node's own.
    std::ranges::for_each(line.words, [](Piece& piece) { piece.is_code = false; });
    line.direction.clear();
    return line;
}

} // namespace

Edit linking(const OpenCard& open, const Port& port, const std::string& target) {
    if (const std::optional<NodeLines::Index> link = link_at(open, port)) {
        const Statement& statement = open.lines[*link];
        return {open.span({link_target_in(open.cards, open.card.file, statement).begin, statement.text.end}), target};
    }
    const NodeLines::Index owner = port.row ? open.statement(*port.row) : NodeLines::top;
    if (open.lines.file.language == Language::Plot ||
        (port.row && open.lines[owner].sigil == Sigil::None && open.lines[owner].body != Body::Nothing)) {
        throw Failure("no arrow can be drawn from here", "to change where this step leads, open it");
    }
    return open.lines.insertion(open.lines.gap_at_end(owner), "-> " + target);
}

Edits unlinking(const OpenCard& open, std::set<NodeLines::Index> links) {
    Edits edits;
    for (auto link = links.begin(); link != links.end();) {
        const Statement& statement = open.lines[*link];
        const bool is_option = statement.sigil == Sigil::Option && statement.guard != Guard::Else;
        const std::optional<Content> line = is_option ? borrowed_line(open, statement) : std::nullopt;
        if (line && !line->words.empty()) {
            edits.push_back({open.span(statement.text), spell_content(open.reader.setting(), *line)});
            link = links.erase(link);
        } else if (std::ranges::any_of(open.lines.children_of(*link),
                                       [&](NodeLines::Index one) { return !links.contains(one); })) {
            // What is indented below a `? @Play` is no part of the link, and stays.
            edits.push_back(
                {open.span({statement.guard == Guard::None ? statement.line.begin + 1 : statement.guard_text.end,
                            statement.text.end}),
                 ""});
            link = links.erase(link);
        } else {
            ++link;
        }
    }
    append(edits, open.lines.removal(links));
    return edits;
}

Drafted draft(const ScriptCards& cards, const LinkPort& operation) {
    const OpenCard open(cards, operation.port.card);
    // A cutscene can spell only a link that is played, so the target is taken from the end of one.
    const std::string play = spell_content(
        open.reader.setting(), {Content::Is::Link, operation.to, {}, {}, operation.arguments, Op::Done, true});
    const std::string target = play.substr(play.find_first_not_of(' ', play.find(':') + 1));
    return drafted("Link to " + target, linking(open, operation.port, target));
}

Drafted draft(const ScriptCards& cards, const UnlinkPort& operation) {
    const OpenCard open(cards, operation.port.card);
    const std::optional<NodeLines::Index> link = link_at(open, operation.port);
    if (!link) {
        throw Failure("no link leaves from here", "to change where this step leads, open it");
    }
    return {"Unlink", unlinking(open, {*link})};
}

} // namespace plotc::rows
