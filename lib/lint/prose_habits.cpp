// Notes that a writer left for later, and the syntax of ink that is only text here.
#include "base/unicode.hpp"
#include "lint/prose.hpp"
#include "syntax/habits.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc::prose {
namespace {

/// Spanish, Portuguese and Galician say "all" with that word, and may stress it with capitals.
bool is_todo_a_word(const Setting& setting) {
    const std::string_view locale = setting.story.bundle.source_locale;
    const std::string_view language = locale.substr(0, locale.find_first_of("-_"));
    return language == "es" || language == "pt" || language == "gl";
}

bool is_shouted(std::string_view text) {
    bool has_capital = false;
    for (const CodePoint point : CodePoints(text)) {
        if (is_lower(point.value)) {
            return false;
        }
        has_capital |= point.value >= 'A' && point.value <= 'Z';
    }
    return has_capital;
}

Suspicion note_at(std::string_view mark) { return {mark, "a note", std::string(help_for_note)}; }

} // namespace

/// Spares "TODO ESTÁ PERDIDO", "TODOS" and "Todo bien".
Found opening_note(const Setting& setting, std::string_view text) {
    const std::string_view opened = trim_start(
        text, [](char32_t c) { return c == '[' || c == '(' || c == '#' || c == '*' || c == '-' || is_gap(c); });
    if (!after_any(opened, {"TODO", "FIXME", "todo", "fixme"})) {
        return std::nullopt;
    }
    const std::string_view word = take_while(opened, [](char32_t c) { return c < 0x80 && is_name_part(c); });
    const std::string_view rest = opened.substr(word.size());
    const bool has_colon = after_any(trim(rest), {":", "："}).has_value();
    const bool may_be_word = fold_case(word) == U"todo" && is_todo_a_word(setting);
    const bool is_note = is_note_mark(word) ? has_colon || (!may_be_word && !is_shouted(rest))
                                            : has_colon && !may_be_word && (word == "todo" || word == "fixme");
    return is_note ? Found(note_at(word)) : std::nullopt;
}

/// Spares "Lo he perdido TODO: la casa y el barco", where the word ends a clause.
Found late_note(const Setting& setting, std::string_view head, std::string_view /*rest*/) {
    const std::string_view word = head.substr(trim_end(head, is_name_part).size());
    if (!is_note_mark(word)) {
        return std::nullopt;
    }
    const std::string_view lead = trim(head.substr(0, head.size() - word.size()));
    const std::string_view previous = lead.substr(trim_end(lead, is_letter).size());
    return word == "TODO" && !previous.empty() && (is_todo_a_word(setting) || is_shouted(previous))
               ? std::nullopt
               : Found(note_at(word));
}

/// Spares `Sounds/*.wav`, `*nods*/*shrugs*` and an arrow, `<--`.
Found block_comment(std::string_view head, std::string_view rest) {
    const char32_t previous = last_point(head).value;
    const bool joins_words = (previous < 0x80 && is_name_part(previous)) || previous == '*' || previous == '/';
    const bool opens = rest.starts_with("/*") && (!joins_words || rest.starts_with("/* ") || rest.ends_with("*/"));
    const bool closes = rest.starts_with('/') && previous == '*' &&
                        (rest.size() == 1 || (rest.starts_with("/ ") && (head.size() == 1 || head.ends_with(" *"))));
    if (!opens && !closes && !rest.starts_with("<!--")) {
        return std::nullopt;
    }
    if (closes) {
        return Suspicion{{rest.data() - 1, 2}, "the end of a comment", std::string(help_for_block_comment)};
    }
    return Suspicion{rest.substr(0, opens ? 2 : 4), "a comment", std::string(help_for_block_comment)};
}

/// Spares "a <> b", and the fishes `<><` and `><>`.
Found glue(std::string_view head, std::string_view rest) {
    if (!rest.starts_with("<>")) {
        return std::nullopt;
    }
    const bool is_fish = rest == "<><" || rest.starts_with("<>< ") || head == ">" || head.ends_with(" >");
    return (head.empty() || rest.size() == 2) && !is_fish
               ? Found({rest.substr(0, 2), "ink's glue",
                        "lines are never joined, so that each can be translated and recorded; write the whole sentence "
                        "on one line, or once under each guard"})
               : std::nullopt;
}

/// Spares a signpost, "<- Exit", unless there is such a node.
Found thread(const Setting& setting, std::string_view head, std::string_view rest) {
    const std::string_view link = head.empty() && rest.starts_with("<-") ? trim(rest.substr(2)) : "";
    return !setting.is_option && is_link(link) && setting.is_place(link)
               ? Found({rest, "a thread of ink's",
                        fmt::format("to run that node and come back, write `@Play: {}`; options that share a menu are "
                                    "written together",
                                    link)})
               : std::nullopt;
}

} // namespace plotc::prose
