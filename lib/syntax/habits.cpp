#include "syntax/habits.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <string>
#include <vector>

namespace plotc {
namespace {

using grammar::Problem;

/// The parts between the bars that stand outside any inner braces.
std::vector<std::string_view> split_alternatives(std::string_view text) {
    std::vector<std::string_view> parts;
    std::size_t begin = 0;
    for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == '{') {
            at = std::min(closing_brace(text, at), text.size() - 1);
        } else if (text[at] == '|') {
            parts.push_back(text.substr(begin, at - begin));
            begin = at + 1;
        }
    }
    parts.push_back(text.substr(begin));
    return parts;
}

/// The `F2` of C#'s `{price:F2}`.
bool is_number_format(std::string_view text) {
    const std::string_view digits = text.substr(is_ascii(text) && is_letter(first_point(text).value) ? 1 : 0);
    return !text.empty() && digits.find_first_not_of("0123456789.,#") == std::string_view::npos;
}

std::optional<std::string> nearest_order(std::string_view word) {
    static const std::vector<std::string> orders{"sequence", "cycle", "shuffle"};
    return std::ranges::count(orders, word) > 0 ? std::optional(std::string(word)) : nearest_name(word, orders);
}

std::string join_parts(const std::vector<std::string_view>& parts) {
    std::string joined;
    for (const std::string_view& part : parts) {
        joined.append(&part == parts.data() ? "" : (joined.empty() ? "|" : " |"));
        joined.append(&part == parts.data() || trim(part).empty() ? "" : " ").append(trim(part));
    }
    return joined;
}

/// `order` is ink's word for it, if there is one; otherwise a sign before the first part may tell.
std::string help_for_alternatives(std::string_view order, std::string_view words, bool is_closed) {
    const char sign = order.empty() && !words.empty() ? words.front() : ' ';
    words.remove_prefix(sign == '~' || sign == '&' || sign == '!' ? 1 : 0);
    const std::string parts =
        is_closed && !trim(words).empty() ? join_parts(split_alternatives(words)) : "one | another";
    if (sign == '~' || sign == '&') {
        return fmt::format("write `{{{}: {}}}`", sign == '~' ? "shuffle" : "cycle", parts);
    }
    return fmt::format("write `{{sequence: {}{}}}`{}", parts,
                       (sign == '!' || order == "once") && !parts.ends_with('|') ? " |" : "",
                       order.empty() && sign != '!' ? "; `cycle` goes round, and `shuffle` picks at random" : "");
}

std::string help_for_conditional_text(std::string_view condition, std::string_view words, bool is_closed) {
    if (!is_closed || trim(words).empty()) {
        return fmt::format("write `[if {}]` with no braces, and indent the lines that depend on it", condition);
    }
    const std::vector<std::string_view> parts = split_alternatives(words);
    const bool starts_with_space = parts.size() == 1 && is_blank(first_point(words).value);
    return fmt::format("write `{{if {}: {}}}`{}", condition, join_parts(parts),
                       starts_with_space ? "; spaces after the colon are dropped, so write `\\u{20}` to start with one"
                                         : "");
}

/// `stop` is where the braces ceased to read as a placeholder.
bool explain_braces(const SourceFile& file, Slice line, std::uint32_t stop, Diagnostic& diagnostic) {
    const std::string_view text = file.view(line);
    const std::size_t open = last_open_brace(text.substr(0, stop - line.begin));
    if (open == std::string_view::npos) {
        return false;
    }
    const std::size_t close = closing_brace(text, open);
    const bool is_closed = close < text.size();
    const std::string_view inside = text.substr(open + 1, close - open - 1);
    const std::string_view read = trim(text.substr(open + 1, stop - line.begin - open - 1));
    const std::string_view unread = inside.substr(stop - line.begin - open - 1);
    const bool has_colon = unread.starts_with(':') && !read.empty();
    const bool names_order = has_colon && (read == "stopping" || read == "once");
    const std::optional<std::string> order =
        has_colon && unread.find('|') != std::string_view::npos ? nearest_order(read) : std::nullopt;
    if (order) {
        diagnostic.message = fmt::format("`{}` is not a way for text to vary", read);
        diagnostic.help = did_you_mean(*order);
    } else if (take_while(trim(inside), is_name_part) == "if" && inside.find(':') != std::string_view::npos) {
        if (!unread.empty() && is_name_part(first_point(unread).value)) {
            diagnostic.help =
                "the condition is one expression, and a colon ends it, as in `{if gold > 3 and met: Welcome}`";
        }
        return false; // Any other mistake in the condition has help of its own.
    } else if (!names_order && has_colon && !is_number_format(unread.substr(1))) {
        diagnostic.message = "text under a condition starts with `{if`";
        diagnostic.help = help_for_conditional_text(read, unread.substr(1), is_closed);
    } else if (read == "if" && !trim(unread).empty()) {
        diagnostic.message = "this `{if` has no colon after its condition";
        diagnostic.help = "write it like `{if met: You again | Halt}`";
    } else if (const std::vector<std::string_view> parts = split_alternatives(inside);
               names_order || (is_closed && parts.size() > 1 && (read.empty() || !unread.starts_with("||")) &&
                               !(parts.size() == 3 && !read.empty() && parts[1].empty()))) {
        diagnostic.message = "a list of wordings starts with `sequence:`, `cycle:` or `shuffle:`";
        diagnostic.help =
            help_for_alternatives(names_order ? read : "", names_order ? unread.substr(1) : inside, is_closed);
    } else {
        return false;
    }
    diagnostic.span = {diagnostic.span.file, file.slice_of(text.substr(open, close + 1 - open))};
    return true;
}

std::string help_for_header(std::string_view text) {
    const std::string_view named = trim_start(text, [](char32_t c) { return c == '=' || is_gap(c); });
    const std::string_view name = take_while(named, [](char32_t c) { return is_name_part(c) || c == '-'; });
    const std::string_view rest = trim(named.substr(name.size()));
    if (name == "function" && starts_like_call(rest)) {
        return "a computed value is declared above the first node, as in `let price(base: int) = base - charm`; lines "
               "that several "
               "places share go in a node, for `@Play`";
    }
    if (starts_like_call(named)) {
        return text.starts_with("===") || text.ends_with('=')
                   ? fmt::format("write it like `== {}(gold: int)`, with two `=` before the name and none after it",
                                 name)
                   : "";
    }
    const bool has_more_signs = text.starts_with("===") || rest.starts_with('=');
    const std::string_view trailer = trim(trim_start(rest, [](char32_t c) { return c == '='; }));
    return !name.empty() && has_more_signs && (trailer.empty() || trailer.starts_with('#') || trailer.starts_with("//"))
               ? fmt::format("write `== {}`, with two `=` before the name and none after it", name)
               : "";
}

/// `written` follows the arrow, and `rest` is what could not be read of it.
std::string help_for_link(std::string_view written, std::string_view rest) {
    if (rest.starts_with('(')) {
        return "only a node that is named can be given arguments, as in `-> shop(3)`";
    }
    // A name may end in `-`, so half of a second arrow may have been read as a part of it.
    const std::size_t arrow = written.find("->");
    if (arrow == std::string_view::npos || !(rest.starts_with("->") || rest.starts_with('>'))) {
        return "";
    }
    const std::string_view target = trim(written.substr(0, arrow));
    return target.empty() ? "to go back to where this was played, write `-> RETURN`"
                          : fmt::format("to run a node and come back, write `@Play: {}`", target);
}

/// For `~ shufle`, and for a guard before `~ cycle`.
std::string help_for_lone_word(const LineState& state, bool ends_line) {
    const std::string_view word = state.file.view(state.statement.name);
    const std::optional<std::string> order = ends_line ? nearest_order(word) : std::nullopt;
    if (!order) {
        return "";
    }
    return *order == word
               ? fmt::format(
                     "`~ {}` stands alone on the line above its `?` group; put the guard above both, and indent them",
                     word)
               : did_you_mean(*order);
}

std::string_view help_for_line_above_nodes(std::string_view text) {
    const std::string_view word = take_while(text, is_name_part);
    if (is_note_mark(word)) {
        return help_for_note;
    }
    if (text.starts_with("/*") || text.starts_with("<!--")) {
        return help_for_block_comment;
    }
    if (word == "CONST") {
        return "a constant is written like `let price = 3`";
    }
    if (word == "LIST") {
        return "a list of cases is written like `enum Clue = Knife, Letter`, and what holds several like `var found: "
               "set of Clue = set()`";
    }
    if (word == "EXTERNAL") {
        return "what the game provides is written like `function has_item(item: string): bool` or `command Shake()`";
    }
    return word == "INCLUDE" ? "delete the line: every script of the project is read, and sees what the others declare"
                             : "";
}

} // namespace

bool starts_like_call(std::string_view text) {
    const std::string_view name = take_while(text, [](char32_t c) { return is_name_part(c) || c == '-' || c == '.'; });
    return !name.empty() && trim(text.substr(name.size())).starts_with('(');
}

std::size_t closing_brace(std::string_view text, std::size_t open) {
    std::size_t depth = 0;
    for (std::size_t at = open; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        depth += text[at] == '{' ? 1U : 0U;
        if (text[at] == '}' && --depth == 0) {
            return at;
        }
    }
    return text.size();
}

std::size_t last_open_brace(std::string_view text) {
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == '{') {
            open.push_back(at);
        } else if (text[at] == '}' && !open.empty()) {
            open.pop_back();
        }
    }
    return open.empty() ? std::string_view::npos : open.back();
}

bool explain_habit(const LineState& state, Slice line, Diagnostic& diagnostic) {
    const std::string_view text = state.file.view(line);
    const std::uint32_t stop = std::min(state.problem_at, line.end);
    std::string help;
    switch (state.problem) {
    case Problem::Value:
    case Problem::NumberEnd:
    case Problem::Chooser:
    case Problem::ClosingBrace:
        return state.statement.body == Body::Prose && explain_braces(state.file, line, stop, diagnostic);
    case Problem::ClosingParenthesis:
        help = state.statement.body == Body::Jump && state.file.view({stop, line.end}).starts_with('=')
                   ? help_for_node_arguments
                   : "";
        break;
    case Problem::AssignmentSign: help = help_for_lone_word(state, stop == line.end); break;
    case Problem::NodeName:
    case Problem::AfterNodeName: help = help_for_header(text); break;
    case Problem::Link:
    case Problem::AfterLink:
        help = help_for_link(text.substr(text.find("->") + 2), state.file.view({stop, line.end}));
        break;
    case Problem::Declaration: help = help_for_line_above_nodes(text); break;
    default: break;
    }
    if (help.empty()) {
        return false;
    }
    diagnostic.help = std::move(help);
    return true;
}

} // namespace plotc
