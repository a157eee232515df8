// Tags, comments, guards, links and placeholders that stand among a line's words, where they are only text.
#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "lint/prose.hpp"
#include "syntax/habits.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc::prose {
namespace {

/// Spares "C#", "We're #1" and `<color=#f00>`.
Found glued_tag(std::string_view head, std::string_view rest) {
    const char32_t previous = last_point(head).value;
    const bool is_own =
        after_any(rest, {"#id:", "#was:"}) && head.substr(head.rfind(' ') + 1).find("://") == std::string_view::npos;
    const bool ends_sentence =
        previous == '.' || previous == '!' || previous == '?' || (previous >= 0x3000 && !is_name_part(previous));
    if (!is_own && !(ends_sentence && is_letter(first_point(rest.substr(1)).value) &&
                     rest.find_first_of(" \t>]") == std::string_view::npos)) {
        return std::nullopt;
    }
    return Suspicion{rest.substr(0, rest.find(' ')), "a tag",
                     "a tag ends its line, and needs an ordinary space before it; to show a `#`, write `\\#`"};
}

/// Spares addresses, and "and//or".
Found glued_comment(std::string_view head, std::string_view rest) {
    const char32_t previous = last_point(head).value;
    const bool ends_sentence = previous == '.' || previous == '!' || previous == '?' || previous >= 0x80;
    if (!rest.starts_with("//") ||
        !(ends_sentence || (rest.starts_with("// ") && previous != ':' && previous != '/')) ||
        head.substr(head.rfind(' ') + 1).find("://") != std::string_view::npos) {
        return std::nullopt;
    }
    return Suspicion{rest, "a comment",
                     "a comment needs an ordinary space before its `//`; to show the slashes, write `\\//`"};
}

/// Spares `<<Hello>>`, typed for guillemets.
Found yarn_command(const Setting& setting, std::string_view rest) {
    const std::string_view word = rest.starts_with("<<") ? first_word(trim(rest.substr(2))) : "";
    const bool is_command =
        !word.empty() && (setting.names.commands.find(word) != nullptr ||
                          (is_lower(first_point(word).value) &&
                           is_among(fold_case(word), {U"jump", U"detour", U"set", U"declare", U"if", U"elseif", U"else",
                                                      U"endif", U"once", U"wait", U"stop", U"call", U"return"})));
    return is_command && rest.find(">>") != std::string_view::npos
               ? Found({rest.substr(0, rest.find(">>") + 2), "a Yarn Spinner command",
                        "here a link is `-> node`, a command `@Name: value`, an assignment `~ x = 1` and a guard "
                        "`[if x]`"})
               : std::nullopt;
}

/// Spares "your luggage [if any]".
Found late_guard(const Setting& setting, std::string_view head, std::string_view rest) {
    const std::optional<std::string_view> condition = after_any(rest, {"[if not ", "[if ", "[once if ", "[elif "});
    const bool is_guard = condition ? head.empty() || setting.is_variable(first_word(*condition)) ||
                                          setting.names.functions.find(first_word(*condition)) != nullptr
                                    : after_any(rest, {"[once]", "[else]"}) && (head.empty() || rest.size() == 6);
    return is_guard && rest.find(']') != std::string_view::npos
               ? Found({rest.substr(0, rest.find(']') + 1), "a guard",
                        "a guard goes before the speaker and the words, as in `[if ready] Guard: Go.`"})
               : std::nullopt;
}

Found half_placeholder(const Setting& setting, std::string_view head, std::string_view rest) {
    const std::string_view name = head.substr(trim_end(head, is_name_part).size());
    return setting.is_variable(name)
               ? Found({rest.substr(0, 1), "the end of a placeholder", fmt::format("write `{{{}}}`", name)})
               : std::nullopt;
}

/// Spares "cause -> effect", unless that is an option or there is such a node.
Found late_link(const Setting& setting, std::string_view rest) {
    const std::optional<std::string_view> after = rest.size() < 256 ? after_arrow(rest) : std::nullopt;
    const std::string_view link = trim(after.value_or(""));
    const std::string_view name = without_arguments(setting, link);
    const bool is_meant =
        is_link(name) &&
        (setting.is_place(name) || (setting.is_option && rest.starts_with("->") && !is_digit(first_point(link).value)));
    return is_meant
               ? Found({rest, "a link",
                        fmt::format("put `-> {}` on the next line{}", link, setting.is_option ? ", indented" : "")})
               : std::nullopt;
}

Found wide_syntax(const Setting& setting, std::string_view rest) {
    if (const auto inside = after_any(rest, {"｛"}); inside && setting.is_variable(first_word(*inside))) {
        return Suspicion{rest.substr(0, 3), "a placeholder in full-width braces",
                         fmt::format("write `{{{}}}`", first_word(*inside))};
    }
    return after_any(rest, {"＃id:", "＃id："})
               ? Found({rest, "a tag", "write a plain `#id:`, after an ordinary space"})
               : std::nullopt;
}

/// The tests for what starts with the sign at the front of `rest`.
Found inspect_sign(const Setting& setting, std::string_view head, std::string_view rest) {
    const auto either = [](Found first, Found second) { return first ? std::move(first) : std::move(second); };
    switch (rest.front()) {
    case '#': return glued_tag(head, rest);
    case '/': return either(glued_comment(head, rest), block_comment(head, rest));
    case '<':
        return either(either(yarn_command(setting, rest), block_comment(head, rest)),
                      either(glue(head, rest), thread(setting, head, rest)));
    case '[': return either(late_guard(setting, head, rest), condition_in_brackets(setting, head, rest));
    case ':': return late_note(setting, head, rest);
    case '}': return half_placeholder(setting, head, rest);
    case '-':
    case '\xE2': return late_link(setting, rest);
    case '\xEF': return wide_syntax(setting, rest);
    default: return std::nullopt;
    }
}

Found inspect_opening(const Setting& setting, std::string_view text) {
    if (text.starts_with('@') && setting.names.commands.find(first_word(text.substr(1))) != nullptr) {
        return Suspicion{text, "a command", "put the command on a line of its own"};
    }
    if (Found found = opening_note(setting, text)) {
        return found;
    }
    if (text.starts_with('{')) {
        return condition_in_braces(setting, text);
    }
    return after_any(text, {"(", "（", "【", "［"}) ? condition_in_brackets(setting, {}, text) : std::nullopt;
}

} // namespace

Found inspect_words(const Setting& setting, std::string_view text) {
    if (Found found = inspect_opening(setting, text)) {
        return found;
    }
    const auto next_sign = [&](std::size_t from) {
        const char* end = text.data() + text.size();
        return static_cast<std::size_t>(find_any<'\\', '{', '#', '/', '<', '[', ':', '}', '-', '\xE2', '\xEF'>(
                                            text.data() + std::min(from, text.size()), end) -
                                        text.data());
    };
    for (std::size_t at = next_sign(0); at < text.size(); at = next_sign(at + 1)) {
        if (text[at] == '\\') {
            ++at;
        } else if (text[at] == '{') {
            at = closing_brace(text, at);
        } else if (Found found = inspect_sign(setting, text.substr(0, at), text.substr(at))) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace plotc::prose
