#include "unity_assets/script_text.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>

namespace plotc::unity {
namespace {

/// What an editor would hide, break a line at, or reorder the line by.
bool is_unwritable(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xFEFF;
}

void append_code(std::string& out, char32_t c) {
    out += c == '\n' ? "\\n" : fmt::format("\\u{{{:X}}}", static_cast<std::uint32_t>(c));
}

/// Text that is harmless, but that `suspicious-text` would take for a slip.
bool resembles_syntax(std::string_view rest, char32_t previous) {
    const std::string_view after = rest.substr(first_point(rest).size);
    const bool is_arrow = (rest.front() == '>' && (previous == '-' || previous == '=')) || rest.starts_with("→");
    return (is_arrow && after.size() < 256 && !trim(after).empty() &&
            trim(after).find(' ') == std::string_view::npos) ||
           (rest.starts_with("<<") && is_letter(first_point(trim_start(rest.substr(2, 64), is_blank)).value));
}

bool needs_backslash(std::string_view rest, char32_t previous) {
    const std::string_view after = rest.substr(1);
    switch (rest.front()) {
    case '\\':
    case '{':
    case '}': return true;
    case '#': return is_letter(first_point(after).value) && previous != '=';
    case '/': return after.starts_with('/') && previous != ':';
    case '[': return after.starts_with("if ") || after.starts_with("once") || after.starts_with("el");
    default: return false;
    }
}

std::string escape_prose(std::string_view text, bool is_narration) {
    std::string out;
    char32_t previous = ' ';

    for (std::string_view rest = text; !rest.empty();) {
        const CodePoint point = first_point(rest);
        const char32_t c = point.value;
        const bool is_first = rest.size() == text.size();
        const bool is_outer_space = (is_first || rest.size() == point.size) && (is_gap(c) || is_odd_space(c));
        const bool opens_line = is_first && is_narration;
        const bool is_marker = opens_line && (rest.starts_with("<<<") || rest.starts_with(">>>") || c == '|');
        if (is_unwritable(c) || is_outer_space || is_marker || (is_first && c == '@' && !is_narration) ||
            resembles_syntax(rest, previous)) {
            append_code(out, c);
        } else {
            const bool is_colon = is_narration && (c == ':' || c == U'：'); // it would make a speaker
            const bool is_sigil = opens_line && std::u32string_view(U"*?~@-=[").find(c) != std::u32string_view::npos;
            out += is_colon || is_sigil || needs_backslash(rest, previous) ? "\\" : "";
            out += rest.substr(0, point.size);
        }
        previous = c;
        rest.remove_prefix(point.size);
    }
    return out;
}

} // namespace

std::string escape_words(std::string_view text) { return escape_prose(text, false); }

std::string escape_narration(std::string_view text) { return text.empty() ? "{\"\"}" : escape_prose(text, true); }

std::string quote_text(std::string_view text) {
    std::string out = "\"";
    for (const CodePoint point : CodePoints(text)) {
        const char32_t c = point.value;
        if (is_unwritable(c)) {
            append_code(out, c);
        } else {
            out += c == '\\' || c == '"' || c == '{' || c == '}' ? "\\" : "";
            append_utf8(out, c);
        }
    }
    return out + '"';
}

std::string to_place_name(std::string_view text, std::string_view fallback) {
    std::string name;
    bool has_gap = false;
    for (const CodePoint point : CodePoints(text)) {
        if (is_name_part(point.value) || (point.value == '-' && !name.empty())) {
            name += has_gap && !name.empty() ? "_" : "";
            append_utf8(name, point.value);
        }
        has_gap = !is_name_part(point.value) && point.value != '-';
    }
    return name.empty() ? std::string(fallback) : normal_name(name);
}

std::string name_from_words(std::string_view text) {
    constexpr std::size_t most_words = 4;
    constexpr std::size_t most_letters = 24;
    std::string name;
    std::size_t words = 1;
    std::size_t letters = 0;
    bool has_gap = false;
    bool is_markup = false;
    for (const char32_t c : fold_case(text)) {
        is_markup = c == '<' || (is_markup && c != '>');
        if (is_markup || !is_name_part(c)) {
            has_gap |= c != '\'' && c != U'’' && !name.empty();
            continue;
        }
        if ((has_gap && (++words > most_words || letters > most_letters / 2 + 2)) || ++letters > most_letters) {
            break;
        }
        name += has_gap ? "_" : "";
        has_gap = false;
        append_utf8(name, c);
    }
    return name.empty() ? "node" : normal_name(name);
}

} // namespace plotc::unity
