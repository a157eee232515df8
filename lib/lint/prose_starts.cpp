// Lines that were meant as another statement, and became narration through a slip in how they start.
#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "lint/prose.hpp"
#include "sema/speech.hpp"
#include "syntax/typos.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc::prose {
namespace {

std::string_view before(std::string_view text, std::string_view rest) {
    return trim(text.substr(0, static_cast<std::size_t>(rest.data() - text.data())));
}

/// Spares "Play on!", an option named like a command, and "10:30".
Found bare_command(const Setting& setting, std::string_view text) {
    const std::optional<std::string_view> after_sign = after_any(text, {"@ ", "＠"});
    const std::string_view name = first_word(trim(after_sign.value_or(text)));
    const std::string_view rest = trim(text.substr(static_cast<std::size_t>(name.data() - text.data()) + name.size()));
    const std::optional<std::string_view> arguments = after_any(rest, {":", "："});
    if (const CommandId* command = setting.names.commands.find(name)) {
        if (after_sign) {
            return Found({name, "a command", fmt::format("write `@{}`, with a plain `@` and no space", name)});
        }
        const bool stands_alone =
            rest.empty() && !setting.is_option && setting.story.bundle.commands[*command].parameters.empty();
        return arguments || stands_alone ? Found(missing_at(name)) : std::nullopt;
    }
    const bool is_tight =
        arguments && is_name_part(first_point(*arguments).value) && arguments->find(' ') == std::string_view::npos;
    const auto nearest = is_tight && name.size() > 4 ? setting.names.commands.nearest(name) : std::nullopt;
    return nearest ? Found({name, "a command with no `@`", did_you_mean(fmt::format("@{}", nearest->name))})
                   : std::nullopt;
}

/// Spares a signpost: "→ The old mill".
Found arrow(const Setting& setting, std::string_view text) {
    const std::optional<std::string_view> rest = after_arrow(text);
    if (!rest || !is_link(without_arguments(setting, trim(*rest)))) {
        return std::nullopt;
    }
    const std::string_view sign = before(text, *rest);
    return Suspicion{
        text, "a link",
        fmt::format("write `-> {}`{}", trim(*rest),
                    is_ascii(sign) ? "" : "; the arrow was typed in another form, or changed by autocorrect")};
}

Found header(const Setting& setting, std::string_view text) {
    const std::string_view name = trim(trim_start(text, [](char32_t c) { return c == '=' || c == U'＝' || c == ' '; }));
    return !setting.is_option && after_any(text, {"=", "＝"}) && is_link(name) && is_name_start(first_point(name).value)
               ? Found({text, "the start of a node", fmt::format("write `== {}`", name)})
               : std::nullopt;
}

/// Spares `*sighs*`, "+5 gold", "+ 5 gold" and "???".
Found bullet(const Setting& setting, std::string_view text) {
    if (const auto rest = after_any(text, {"*", "＊", "?", "~"}); rest && is_odd_space(first_point(*rest).value)) {
        return Suspicion{text, "a sigil with the wrong space after it",
                         "this is " + describe_space(first_point(*rest).value) + "; write an ordinary one"};
    }
    const auto starts_option = [](std::string_view rest) {
        return is_letter(first_point(rest).value) || rest.starts_with('[') || rest.starts_with("->") ||
               rest.starts_with('"');
    };
    if (const auto rest = after_any(text, {"*", "＊"}); rest &&
                                                        rest->find(before(text, *rest)) == std::string_view::npos &&
                                                        (rest->empty() || starts_option(trim(*rest)))) {
        return Suspicion{text, "an option",
                         setting.is_option ? "options are nested by indenting them, each with one `*`"
                                           : "an option is a plain `*`, a space, and its words"};
    }
    if (const auto rest = after_any(text, {"+ ", "+\t", "• ", "•\t", "● ", "●\t", "\uF0B7"});
        rest && !setting.is_option && starts_option(trim(*rest))) {
        return Suspicion{text, "an option",
                         text.starts_with('+')
                             ? "an option starts with `*`"
                             : "an option starts with `*`, which a word processor may have made into this bullet"};
    }
    const auto rest = after_any(text, {"？ ", "？　", "?"});
    const std::optional<Speech> speech = rest ? split_speech(*rest) : std::nullopt;
    if (rest && (rest->starts_with("[if ") || rest->starts_with("->") ||
                 (speech && setting.names.speakers.find(speech->name) != nullptr))) {
        return Suspicion{text, "a random reply", "write a plain `?` and a space"};
    }
    return std::nullopt;
}

/// Spares `~la la~`, and "E = mc2" unless E is a variable.
Found assignment(const Setting& setting, std::string_view text) {
    const std::optional<std::string_view> after_sign = after_any(text, {"~", "～", "$"});
    const std::string_view body = trim(after_sign.value_or(text));
    const std::string_view name = first_word(body);
    if (name.empty() || !after_any(trim(body.substr(name.size())), {"=", "+=", "-=", "＝"}) ||
        (!after_sign && (!setting.is_variable(name) || text.ends_with('.')))) {
        return std::nullopt;
    }
    return Suspicion{text, "an assignment", fmt::format("write `~ {}` on a line of its own", body)};
}

/// Spares markup such as `[i]`, `[once upon a time]` and `[If only I knew]`.
Found guard(const Setting& setting, std::string_view text) {
    const std::optional<std::string_view> opened = after_any(text, {"[", "【", "［"});
    if (!opened) {
        return std::nullopt;
    }
    const std::string_view word = first_word(trim(*opened));
    const std::string_view rest = trim(trim(*opened).substr(word.size()));
    const std::u32string folded = fold_case(word);
    const bool is_alone = rest.empty() || after_any(rest, {"]", "】", "］"});
    const bool has_condition = setting.is_variable(first_word(rest)) ||
                               setting.names.functions.find(first_word(rest)) != nullptr ||
                               after_any(rest, {"visits(", "seen("});
    const std::string_view inside = trim(rest.substr(0, rest.find(']')));
    const bool is_sentence = folded == U"if" && text.starts_with('[') &&
                             inside.find_first_of("=<>(") == std::string_view::npos &&
                             inside.find_first_of(" .") != std::string_view::npos && !inside.starts_with("not ");
    static const std::vector<std::string> keywords{"once", "else", "elif", "if"};
    const bool is_near = word.size() >= (is_alone ? 4 : 2) && nearest_name(word, keywords);
    const bool is_guard = is_alone ? is_near || folded == U"endif"
                                   : (is_among(folded, {U"if", U"iff", U"elif", U"elsif", U"elseif"}) &&
                                      (has_condition || !is_sentence)) ||
                                         (is_near && (has_condition || fold_case(first_word(rest)) == U"if")) ||
                                         (has_condition && is_among(folded, {U"unless", U"when"}));
    const std::size_t close = text.find(']');
    return is_guard ? Found({close == std::string_view::npos ? text : text.substr(0, close + 1), "a guard",
                             "the guards are `[if x]`, `[elif x]`, `[else]`, `[once]` and `[once if x]`, in lower "
                             "case and plain brackets"})
                    : std::nullopt;
}

/// Spares "let me go" and "command me": what follows must have a declaration's shape.
Found declaration(const Setting& setting, std::string_view text) {
    const std::string_view word = first_word(text);
    const std::string_view rest = trim(text.substr(word.size()));
    const std::string_view tail = trim(rest.substr(first_word(rest).size()));
    const std::u32string keyword = is_lower(first_point(word).value) || word == "VAR" ? fold_case(word) : U"";
    const bool has_type =
        tail.starts_with(':') && (after_any(trim(tail.substr(1)), {"int", "float", "bool", "string", "text", "vec"}) ||
                                  setting.names.types.find(first_word(trim(tail.substr(1)))) != nullptr);
    const bool declares =
        (is_among(keyword, {U"var", U"let", U"local", U"param", U"extern", U"enum", U"instance", U"assets", U"animator",
                            U"drive"}) &&
         (tail.starts_with('=') || has_type)) ||
        (is_among(keyword, {U"command", U"function"}) && rest.substr(first_word(rest).size()).starts_with('(')) ||
        (is_among(keyword, {U"npc", U"player", U"actor"}) && !setting.is_option &&
         looks_like_name(rest.substr(0, rest.find('"'))) && !rest.ends_with('.'));
    return declares && !first_word(rest).empty()
               ? Found({text, "a declaration", "move it to the top of the file, above the first node"})
               : std::nullopt;
}

Found speaker(const Setting& setting, std::string_view text) {
    const std::string_view head = trim(text.substr(0, std::min(text.find(';'), text.find("；"))));
    if (head.size() < text.size() && setting.names.speakers.find(head) != nullptr) {
        return Suspicion{head, "a speaker before a semicolon", fmt::format("write `{}:`", head)};
    }
    const std::string_view lead = text.substr(0, std::min(text.find(':'), text.find("：")));
    const std::size_t bracket = std::min(lead.find_first_of("(["), lead.find("（"));
    const bool is_unclosed =
        lead.find_first_of(")]") == std::string_view::npos && lead.find("）") == std::string_view::npos;
    if (lead.size() < text.size() && bracket != std::string_view::npos && (is_unclosed || lead.ends_with(']')) &&
        setting.names.speakers.find(trim(lead.substr(0, bracket))) != nullptr) {
        return Suspicion{lead, "a speaker with a direction",
                         fmt::format("write `{} (direction):`", trim(lead.substr(0, bracket)))};
    }
    const std::optional<Speech> speech = split_speech(text);
    const auto nearest =
        speech && speech->name.size() < 64 ? setting.names.speakers.nearest(speech->name) : std::nullopt;
    if (nearest && (fold_case(nearest->name) == fold_case(speech->name) ||
                    (looks_like_name(speech->name) && is_letter(first_point(speech->words).value)))) {
        return Suspicion{speech->name, "a misspelt speaker", did_you_mean(nearest->name)};
    }
    return std::nullopt;
}

} // namespace

Suspicion missing_at(std::string_view name) {
    return {name, "a command with no `@`", fmt::format("write `@{}`", name)};
}

Found inspect_start(const Setting& setting, std::string_view text) {
    // Most prose is a capitalised sentence with none of the signs that the tests above turn on.
    const char32_t first = first_point(text).value;
    const char* end = text.data() + text.size();
    if (is_letter(first) && !is_lower(first) && find_any<':', ';', '=', '>', '\xEF'>(text.data(), end) == end &&
        first_word(text) != text) {
        return std::nullopt;
    }
    for (const auto test : {bare_command, arrow, header, bullet, assignment, guard, declaration, speaker}) {
        if (Found found = test(setting, text)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace plotc::prose
