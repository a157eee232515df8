// The operations on a card's rows.
#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "edit/drafting.hpp"
#include "edit/row_spelling.hpp"
#include "syntax/parse.hpp"

namespace plotc::rows {
namespace {

using Index = NodeLines::Index;
using Gap = NodeLines::Gap;

Gap gap_for(const OpenCard& open, const Spot& spot, Sigil sigil) {
    if (spot.is == Spot::Is::End) {
        return open.lines.gap_at_end(NodeLines::top);
    }
    const Index index = open.statement(spot.row);
    if (spot.is != Spot::Is::Inside) {
        const bool is_after = spot.is == Spot::Is::After;
        return open.lines.outside_runs(is_after ? open.lines.gap_after(index) : open.lines.gap_before(index), sigil,
                                       is_after);
    }
    const Statement& owner = open.lines[index];
    if (owner.body == Body::Jump && owner.sigil != Sigil::None) {
        throw Failure("this is the first line of the node that it leads to, so what follows it belongs there");
    }
    if (owner.sigil == Sigil::None && owner.body != Body::Nothing) {
        throw Failure("only an option, a random reply or a guard of its own can hold lines");
    }
    return {index, 0};
}

const Statement& line_statement(const OpenCard& open, const RowRef& row) {
    const Statement& statement = open.lines[open.statement(row)];
    if (statement.body != Body::Prose) {
        throw Failure("this is not a line of words");
    }
    return statement;
}

/// With no space after a guard, `[once]#1` would be read anew once its words change.
Edit replacing_body(const OpenCard& open, const Statement& statement, const std::string& text) {
    const bool is_cramped = statement.guard != Guard::None && statement.text.begin == statement.guard_text.end;
    return {open.span(statement.text), is_cramped ? " " + text : text};
}

Drafted add_option_below(const OpenCard& open, Index line, const std::string& option) {
    const NodeLines& lines = open.lines;
    Gap gap = lines.outside_runs(lines.gap_after(line), Sigil::None, true);
    const std::vector<Index> siblings = lines.children_of(gap.parent);
    while (gap.position < siblings.size() && lines[siblings[gap.position]].sigil == Sigil::Option &&
           lines[siblings[gap.position]].guard != Guard::Else) {
        ++gap.position;
    }
    return drafted("Add an option", lines.insertion(gap, option));
}

/// Makes `line` one of a random group, if it is not yet, and adds `alternative` to that.
Drafted add_alternative(const OpenCard& open, Index line, const std::string& alternative) {
    const NodeLines& lines = open.lines;
    const Statement& statement = lines[line];
    const Gap gap = lines.gap_after(line);
    const std::vector<Index> siblings = lines.children_of(gap.parent);
    if (statement.sigil == Sigil::Random) {
        return drafted("Add a random reply", lines.insertion(gap, alternative));
    }
    const auto is_random_at = [&](std::size_t at) {
        return at < siblings.size() && lines[siblings[at]].sigil == Sigil::Random;
    };
    if (continues_chain(statement) ||
        (gap.position < siblings.size() && continues_chain(lines[siblings[gap.position]]))) {
        throw Failure("a line with an Otherwise cannot be one of several at random");
    }
    Drafted added =
        drafted("Add a random reply", lines.insertion(gap, alternative + (is_random_at(gap.position) ? "\n-" : "")));
    const std::string lead = gap.position > 1 && is_random_at(gap.position - 2) ? "-\n" : "";
    added.edits.push_back({open.span({statement.line.begin, statement.line.begin}),
                           as_lines_of(lines.file, lead + "? ", lines.indent_of(line))});
    return added;
}

/// A chain of guards moves as one, and with the comments straight above it.
struct Movable {
    std::vector<Index> statements;
    Slice text;
};

Movable movable_at(const NodeLines& lines, Index index) {
    const Gap gap = lines.gap_before(index);
    const std::vector<Index> siblings = lines.children_of(gap.parent);
    auto first = siblings.begin() + static_cast<std::ptrdiff_t>(gap.position);
    while (first != siblings.begin() && continues_chain(lines[*first])) {
        --first;
    }
    const auto stop = std::find_if(first + 1, siblings.end(), [&](Index one) { return !continues_chain(lines[one]); });
    Slice text{lines.lines_of(*first).begin, lines.lines_of(*(stop - 1)).end};
    std::for_each(lines.ast.comments.rbegin(), lines.ast.comments.rend(), [&](const Comment& comment) {
        const Slice line = with_line_end(lines.file, comment.slice);
        text.begin = comment.stands_alone && line.end == text.begin && line.begin > 0 ? line.begin : text.begin;
    });
    return {{first, stop}, text};
}

std::string without_indent(std::string_view text, std::string_view indent) {
    std::string bare;
    for (const std::string_view line : split_lines(text)) {
        bare += line.starts_with(indent) ? line.substr(indent.size()) : trim_start(line, is_blank);
    }
    return with_line_feeds(bare);
}

} // namespace

Drafted draft(const ScriptCards& cards, const AddRow& operation) {
    const OpenCard open(cards, operation.spot.row.card);
    const bool joins_chain =
        operation.sigil == Sigil::None && (operation.guard.kind == Guard::Elif || operation.guard.kind == Guard::Else);
    const Gap gap = joins_chain && operation.spot.is == Spot::Is::After
                        ? open.lines.gap_after(open.statement(operation.spot.row))
                        : gap_for(open, operation.spot, operation.sigil);
    const char* what = operation.sigil == Sigil::Option
                           ? "Add an option"
                           : (operation.content.is == Content::Is::Line ? "Add a line" : "Add a step");
    return drafted(what, open.lines.insertion(gap, spell_statement(open.reader.setting(), operation.sigil,
                                                                   operation.guard, operation.content)));
}

Drafted draft(const ScriptCards& cards, const AddReply& operation) {
    const OpenCard open(cards, operation.row.card);
    const Index index = open.statement(operation.row);
    const Statement& statement = open.lines[index];
    const auto spelt = [&](Sigil sigil) {
        return spell_statement(open.reader.setting(), sigil, {},
                               {Content::Is::Line, operation.speaker, operation.words});
    };
    if (statement.sigil == Sigil::Option) {
        const Gap inside = gap_for(open, {Spot::Is::Inside, operation.row}, Sigil::None);
        const std::vector<Index> block = open.lines.children_of(index);
        const auto last_reply =
            std::ranges::find_if(block, [&](Index one) { return open.lines[one].sigil != Sigil::Random; });
        if (operation.is_random && last_reply != block.begin()) {
            return add_alternative(open, *(last_reply - 1), spelt(Sigil::Random));
        }
        if (operation.is_random && !block.empty() && open.lines[block.front()].body == Body::Prose &&
            open.lines[block.front()].sigil == Sigil::None) {
            return add_alternative(open, block.front(), spelt(Sigil::Random));
        }
        return drafted("Add a reply",
                       open.lines.insertion(inside, spelt(operation.is_random ? Sigil::Random : Sigil::None)));
    }
    if (operation.is_random) {
        line_statement(open, operation.row);
        return add_alternative(open, index, spelt(Sigil::Random));
    }
    const SpeakerId speaker = open.reader.speaker_in(statement.text);
    if (speaker != none<SpeakerId> && cards.bundle.speakers[speaker].is_player) {
        return drafted("Add a reply", open.lines.insertion(gap_for(open, {Spot::Is::After, operation.row}, Sigil::None),
                                                           spelt(Sigil::None)));
    }
    return add_option_below(open, index, spelt(Sigil::Option));
}

Drafted draft(const ScriptCards& cards, const Retype& operation) {
    const OpenCard open(cards, operation.row.card);
    const Statement& statement = line_statement(open, operation.row);
    const Content old = open.reader.content_of(statement);
    if (old.words == operation.words) {
        return {"", {}, open.span(statement.line)};
    }
    const std::string words = spell_words(operation.words, old.name.empty());
    const std::string_view head =
        open.lines.file.view({statement.text.begin, open.reader.words_in(statement.text).begin});
    // `Stranger:` with no space after it is narration, and a `#` there would begin no tag.
    return drafted("Retype a line",
                   replacing_body(open, statement, std::string(head) + (head.ends_with(':') ? " " : "") + words));
}

Drafted draft(const ScriptCards& cards, const SetSpeaker& operation) {
    const OpenCard open(cards, operation.row.card);
    const Statement& statement = line_statement(open, operation.row);
    Content line = open.reader.content_of(statement);
    const bool keeps_words = !line.name.empty() && !operation.speaker.empty();
    const std::string words = keeps_words ? std::string(open.lines.file.view(open.reader.words_in(statement.text)))
                                          : spell_words(line.words, operation.speaker.empty());
    const std::string text = spell_speech_head(operation.speaker, line.direction) + words;
    return drafted("Change the speaker", replacing_body(open, statement, std::string(trim_end(text, is_blank))));
}

Drafted draft(const ScriptCards& cards, const SetContent& operation) {
    const OpenCard open(cards, operation.row.card);
    const Statement& statement = open.lines[open.statement(operation.row)];
    const Content old = open.reader.content_of(statement);
    if (old.is >= Content::Is::Block) {
        throw Failure("this line can be changed only as text");
    }
    if (old == operation.content) {
        return {"", {}, open.span(statement.line)};
    }
    const Setting& setting = open.reader.setting();
    // This refuses what an option cannot be.
    spell_statement(setting, statement.sigil, {statement.guard == Guard::Else ? Guard::Else : Guard::None},
                    operation.content);
    Drafted changed =
        drafted("Change a step", replacing_body(open, statement, spell_content(setting, operation.content)));
    const std::vector<std::optional<Piece>>& arguments = operation.content.arguments;
    const auto has_gap = [](const auto& values) {
        return std::find(values.begin(), values.end(), std::nullopt) != values.end();
    };
    if (old.is != Content::Is::Command || operation.content.is != old.is || operation.content.name != old.name ||
        arguments.size() != old.arguments.size() || has_gap(arguments) || has_gap(old.arguments)) {
        return changed;
    }
    // The arguments that stay keep their spelling.
    changed.edits.clear();
    for (std::uint32_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i] != old.arguments[i]) {
            changed.edits.push_back({open.span(open.lines.ast.arguments[statement.parts.begin + i].slice),
                                     spell_argument(setting, arguments[i].value_or(Piece()),
                                                    find_signature(cards, old.name)->parameters[i].type)});
        }
    }
    return changed;
}

Drafted draft(const ScriptCards& cards, const SetGuard& operation) {
    const OpenCard open(cards, operation.row.card);
    const Index index = open.statement(operation.row);
    const Statement& statement = open.lines[index];
    if (statement.body >= Body::Separator || open.lines.file.language == Language::Plot) {
        throw Failure("this line cannot have a condition");
    }
    Drafted changed{"Change a condition", {}, open.span(statement.line)};
    if (open.reader.guard_of(statement) == operation.guard) {
        return changed;
    }
    const std::string guard = spell_guard(open.reader.setting(), operation.guard);
    if (guard.empty() && statement.sigil == Sigil::None) {
        changed.edits = open.lines.without_guard(index);
    } else if (guard.empty()) {
        changed.edits.push_back({open.span({statement.guard_text.begin, statement.text.begin}), ""});
    } else if (statement.guard != Guard::None) {
        changed.edits.push_back({open.span(statement.guard_text), guard});
    } else {
        changed.edits.push_back({open.span({statement.text.begin, statement.text.begin}),
                                 statement.text.empty() ? " " + guard : guard + " "});
    }
    return changed;
}

Drafted draft(const ScriptCards& cards, const MoveRow& operation) {
    const OpenCard from(cards, operation.row.card);
    const OpenCard to(cards, operation.spot.row.card);
    const Index index = from.statement(operation.row);
    if (&from.card != &to.card || from.lines[index].body == Body::Order || from.lines[index].body == Body::Separator) {
        throw Failure("only a line, an option or a step can be moved, and only within its node");
    }
    const Movable moved = movable_at(from.lines, index);
    const SourceFile& before = from.lines.file;
    const Gap gap = gap_for(to, operation.spot, from.lines[index].sigil);
    if (gap.parent != NodeLines::top && gap.parent >= moved.statements.front() &&
        gap.parent < from.lines[moved.statements.back()].block_end) {
        throw Failure("a line cannot be moved into itself");
    }
    const Edit copy = to.lines.insertion(gap, without_indent(before.view(moved.text), from.lines.indent_of(index)));
    if (copy.span.begin > moved.text.begin && copy.span.begin < moved.text.end) {
        return {"", {}, from.span(from.lines[index].line)};
    }

    // What the old place needs once the row has left depends on the new one, so the copy is made first.
    const SourceFile between{before.path, before.language,
                             edited_text(before, before.slice_of(before.text), std::span(&copy, 1))};
    Diagnostics left_to_perform;
    const Ast ast = parse(from.card.file, between, left_to_perform);
    const NodeLines lines(between, ast, from.card.syntax);
    const auto shift = static_cast<std::uint32_t>(copy.span.begin <= moved.text.begin ? copy.replacement.size() : 0);
    std::set<Index> originals;
    for (const Index one : moved.statements) {
        originals.insert(
            lines.statement_on({from.lines[one].line.begin + shift, from.lines[one].line.end + shift}).value_or(one));
    }
    Edits removal = lines.removal(originals);
    const Span comments =
        from.span({moved.text.begin + shift, from.lines.lines_of(moved.statements.front()).begin + shift});
    if (std::ranges::none_of(removal, [&](const Edit& edit) { return overlap(edit.span, comments); })) {
        removal.push_back({comments, ""});
    }
    std::ranges::stable_sort(removal, {}, &Edit::span);
    const std::string after = edited_text(between, between.slice_of(between.text), removal);

    std::uint32_t line = count_line_ends(between.view({0, copy.span.begin})) + drafted("", copy).lines_down +
                         count_line_ends(before.view({moved.text.begin, from.lines[index].line.begin}));
    for (const Edit& edit : removal) {
        line += edit.span.begin < copy.span.begin
                    ? count_line_ends(edit.replacement) - count_line_ends(between.view(edit.span.slice()))
                    : 0;
    }
    return {"Move a line", {difference(before, from.card.file, after)}, from.span({}), line};
}

Drafted draft(const ScriptCards& cards, const DeleteRow& operation) {
    const OpenCard open(cards, operation.row.card);
    const Slice line = find_row(cards, operation.row);
    if (trim(open.lines.file.view(line)).starts_with("//")) {
        return {"Delete a comment", {{open.span(with_line_end(open.lines.file, line)), ""}}};
    }
    const Index index = open.statement(operation.row);
    if (open.lines[index].body == Body::Separator) {
        return {"Join two groups", {{open.span(with_line_end(open.lines.file, line)), ""}}};
    }
    return {open.lines[index].sigil == Sigil::Option ? "Delete an option" : "Delete a line",
            open.lines.removal({index})};
}

} // namespace plotc::rows
