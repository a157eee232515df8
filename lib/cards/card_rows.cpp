#include "cards/card_rows.hpp"

#include "base/unicode.hpp"
#include "cards/names.hpp"
#include "edit/row_reading.hpp"
#include "ide/trees.hpp"
#include "runtime/pattern.hpp"

namespace plotc::cards {
namespace {

using Is = rows::Content::Is;

std::vector<Row> own_rows(const Ast& ast, const SourceFile& file, const rows::RowReader& reader, Range statements) {
    std::vector<Row> all;
    for (const Statement& statement : statements.of(ast.statements)) {
        Row row{statement.line,
                0,
                statement.depth,
                statement.sigil,
                reader.guard_of(statement),
                reader.content_of(statement)};
        row.speaker = statement.body == Body::Prose ? reader.speaker_in(statement.text) : none<SpeakerId>;
        row.tags = statement.body == Body::Broken ? row.tags : split_tags(file.view(statement.tags()));
        std::erase_if(row.tags, [](std::string_view tag) {
            return tag.starts_with("id:") || tag.starts_with("was:") || tag.starts_with("pos:");
        });
        row.text = row.content.is == Is::Other ? statement.text : row.text;
        all.push_back(std::move(row));
    }
    return all;
}

rows::Words yarn_words(const SourceFile& file, std::span<const yarn::Term> terms, Slice text) {
    rows::Words words;
    for (const yarn::Term& term : terms) {
        if (term.is == yarn::Term::Is::Placeholder && term.slice.begin >= text.begin) {
            words.push_back({without_escapes(file.view({text.begin, term.slice.begin}))});
            words.push_back({std::string(file.view({term.slice.begin + 1, term.slice.end - 1})), true});
            text.begin = std::min(term.slice.end, text.end);
        }
    }
    words.push_back({without_escapes(file.view(text))});
    std::erase(words, rows::Piece());
    return words;
}

rows::RowGuard yarn_guard(const SourceFile& file, const yarn::Statement& statement) {
    using YarnIs = yarn::Statement::Is;
    if (statement.condition.empty() || statement.is_unread) {
        return {statement.is == YarnIs::Else ? Guard::Else : (statement.once ? Guard::Once : Guard::None)};
    }
    const std::string_view written = file.view(statement.guard_text.empty() ? statement.whole : statement.guard_text);
    const std::string_view rest = written.substr(std::min(written.find("if") + 2, written.size()));
    return {statement.is == YarnIs::ElseIf ? Guard::Elif : (statement.once ? Guard::OnceIf : Guard::If),
            {{}, true, std::string(trim(rest.substr(0, rest.rfind(">>"))))}};
}

std::vector<Row> yarn_rows(const yarn::Script& script, const SourceFile& file, const rows::RowReader& reader,
                           Range statements) {
    using YarnIs = yarn::Statement::Is;
    std::vector<Row> all;
    std::vector<std::uint32_t> open_blocks;
    for (std::uint32_t index = statements.begin; index < statements.end; ++index) {
        const yarn::Statement& statement = script.statements[index];
        std::erase_if(open_blocks, [&](std::uint32_t end) { return end <= index; });
        Row row{statement.whole,
                0,
                static_cast<std::uint32_t>(open_blocks.size()),
                statement.is == YarnIs::Option ? Sigil::Option
                                               : (statement.is == YarnIs::Item ? Sigil::Random : Sigil::None),
                yarn_guard(file, statement),
                {Is::Other}};
        if (statement.is_unread || statement.is == YarnIs::Broken) {
            row.content.is = Is::Broken;
        } else if (statement.is_prose()) {
            row.speaker = reader.speaker_in(statement.text);
            row.content = {Is::Line,
                           row.speaker == none<SpeakerId> ? ""
                                                          : reader.setting().cards.bundle.speakers[row.speaker].name,
                           yarn_words(file, statement.terms.of(script.terms), reader.words_in(statement.text))};
        } else if (statement.is <= YarnIs::Else) {
            row.content.is = Is::Block;
        } else if ((statement.is == YarnIs::Jump || statement.is == YarnIs::Detour) && statement.terms.empty()) {
            row.content = {Is::Link, std::string(file.view(statement.name))};
            row.content.plays = statement.is == YarnIs::Detour;
        } else if (const std::string_view whole = trim(file.view(statement.whole));
                   whole.starts_with("<<") && whole.ends_with(">>")) {
            row.text = file.slice_of(trim(whole.substr(2, whole.size() - 4)));
        }
        open_blocks.push_back(statement.block_end);
        all.push_back(std::move(row));
    }
    return all;
}

void number_lines(const SourceFile& file, std::uint32_t start, std::span<Row> all) {
    std::uint32_t line = 0;
    for (Row& row : all) {
        line += rows::count_line_ends(file.view({std::exchange(start, row.text.begin), row.text.begin}));
        row.line = line;
    }
}

void find_ports(std::span<Row> all) {
    std::vector<const Row*> above;
    for (std::size_t i = 0; i < all.size(); ++i) {
        Row& row = all[i];
        above.resize(std::min<std::size_t>(above.size(), row.depth));
        const bool is_last = i + 1 == all.size() || all[i + 1].depth < row.depth;
        const bool is_plain_link = row.content.is == Is::Link && !row.content.plays && row.content.arguments.empty() &&
                                   row.sigil == Sigil::None && row.guard.kind == Guard::None;
        row.is_arrow = is_last && is_plain_link && (above.empty() || above.back()->sigil == Sigil::Option);
        row.port = !row.is_arrow ? std::optional(row.line)
                                 : (above.empty() ? std::nullopt : std::optional(above.back()->line));
        above.push_back(&row);
    }
}

void write_condition(JsonWriter& json, const rows::Condition& condition) {
    if (condition.comparisons.empty()) {
        json.begin_object().key("code").string(condition.code).end();
        return;
    }
    json.begin_object().key("needs").string(condition.needs_all ? "all" : "any").key("comparisons").begin_array();
    for (const rows::Comparison& one : condition.comparisons) {
        write_piece(json.begin_object().key("variable").string(one.variable).key("is").string(one.is).key("value"),
                    one.value)
            .end();
    }
    json.end().end();
}

void write_content(JsonWriter& json, const rows::Content& content, std::string_view written) {
    // In the order of Content::Is.
    static constexpr std::array<std::string_view, 10> kinds{"line",  "command",   "assignment", "link",   "order",
                                                            "block", "separator", "comment",    "broken", "other"};
    json.begin_object().key("is").string(kinds.at(raw(content.is)));
    if (content.is == Is::Line) {
        write_words(json.key("words"), content.words);
    }
    if (!content.direction.empty()) {
        write_words(json.key("direction"), content.direction);
    }
    if (!content.name.empty()) {
        json.key(content.is == Is::Line ? "speaker" : "name").string(content.name);
    }
    if (content.is == Is::Assignment) {
        json.key("how").string(content.assigns == Op::Done ? "set" : (content.assigns == Op::Add ? "add" : "subtract"));
        write_piece(json.key("value"), content.arguments.front().value_or(rows::Piece()));
    } else if (content.is == Is::Command || !content.arguments.empty()) {
        json.key("arguments").begin_array();
        for (const std::optional<rows::Piece>& argument : content.arguments) {
            argument ? write_piece(json, *argument) : json.null();
        }
        json.end();
    }
    if (content.plays) {
        json.key("plays").boolean(true);
    }
    if (content.is >= Is::Comment) {
        json.key("text").string(content.is == Is::Comment ? trim(written.substr(2)) : written);
    }
    json.end();
}

} // namespace

std::vector<Row> rows_of(const rows::ScriptCards& cards, const rows::ScriptCard& card) {
    const rows::CardFile& script = *cards.find_file(card.file);
    const SourceFile& file = cards.source(card.file);
    const rows::RowReader reader(cards, card);
    std::vector<Row> statements =
        script.yarn != nullptr ? yarn_rows(*script.yarn, file, reader, script.yarn->nodes[card.syntax].statements)
                               : own_rows(*script.ast, file, reader, script.ast->nodes[card.syntax].statements);
    number_lines(file, card.text.begin, statements);
    find_ports(statements);

    std::vector<Row> comments;
    for (const Comment& comment : ide::rows_in(script.ast->comments, card.text, &Comment::slice)) {
        if (comment.stands_alone && file.view(comment.slice).starts_with("//")) {
            const auto below = std::ranges::lower_bound(statements, comment.slice.begin, {},
                                                        [](const Row& row) { return row.text.begin; });
            comments.push_back(
                {comment.slice, 0, below != statements.end() ? below->depth : 0, Sigil::None, {}, {Is::Comment}});
        }
    }
    number_lines(file, card.text.begin, comments);
    const auto count = static_cast<std::ptrdiff_t>(statements.size());
    append(statements, std::move(comments));
    std::ranges::inplace_merge(statements, statements.begin() + count, {}, &Row::line);
    return statements;
}

const Row* row_at(std::span<const Row> all, std::uint32_t offset) {
    const auto after = std::ranges::upper_bound(all, offset, {}, [](const Row& row) { return row.text.begin; });
    return after == all.begin() ? nullptr : &*(after - 1);
}

void write_row(JsonWriter& json, const rows::ScriptCards& cards, FileId file, const Row& row) {
    json.begin_object().key("line").number(row.line);
    if (row.depth > 0) {
        json.key("depth").number(row.depth);
    }
    if (row.sigil != Sigil::None) {
        json.key("member").string(row.sigil == Sigil::Option ? "option" : "random");
    }
    if (row.guard.kind != Guard::None) {
        // In the order of Guard.
        static constexpr std::array<std::string_view, 6> kinds{"", "if", "elif", "else", "once", "once"};
        json.key("guard").begin_object().key("kind").string(kinds.at(raw(row.guard.kind)));
        if (!row.guard.condition.empty()) {
            write_condition(json.key("condition"), row.guard.condition);
        }
        json.end();
    }
    write_content(json.key("content"), row.content, cards.source(file).view(row.text));
    if (row.speaker != none<SpeakerId>) {
        json.key("side").string(cards.bundle.speakers[row.speaker].is_player ? "player" : "npc");
    }
    if (!row.tags.empty()) {
        json.key("tags").strings(std::vector<std::string>(row.tags.begin(), row.tags.end()));
    }
    if (!row.borrowed.empty()) {
        json.key("borrowed").string(row.borrowed);
    }
    if (row.is_arrow) {
        json.key("isArrow").boolean(true);
    }
    json.end();
}

} // namespace plotc::cards
