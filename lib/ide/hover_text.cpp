// A hover as one text. A story may come from anyone, so no word of it may become a link, a picture or a tag.
#include "ide/hover.hpp"

namespace plotc::ide {
namespace {

/// The fence is longer than any run of backticks inside, so nothing there can end it.
std::string fenced_code(std::string_view code, Language language) {
    std::size_t longest = 0;
    std::size_t run = 0;
    for (const char c : code) {
        run = c == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    const std::string fence(std::max<std::size_t>(3, longest + 1), '`');
    const char* name = language == Language::Yarn ? "yarn" : (language == Language::Plot ? "plot" : "dlg");
    return fence + name + "\n" + std::string(code) + "\n" + fence;
}

template <class Code, class Words> std::string hover_paragraphs(const Hover& hover, Code code, Words words) {
    std::string facts;
    for (const std::string& fact : hover.facts) {
        facts += (facts.empty() ? "" : " ") + fact;
    }
    std::string text = code(hover.signature);
    text += hover.comment.empty() ? "" : "\n\n" + words(hover.comment);
    text += facts.empty() ? "" : "\n\n" + words(facts);
    text += hover.excerpt.empty() ? "" : "\n\n" + code(hover.excerpt);
    return text;
}

} // namespace

std::string escaped_markdown(std::string_view text) {
    // Some editors show each backslash, so only the signs that could mean something where they stand get one.
    constexpr std::string_view always = "\\`*_[]<>&~|$@";
    constexpr std::string_view at_line_start = "#+-=:";
    std::string escaped;
    bool starts_line = true;
    bool follows_number = false; // Only digits stand before it on its line, so `.` would make a list.
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\r' || (starts_line && (c == ' ' || c == '\t'))) {
            continue;
        }
        const bool starts_address =
            text.substr(at).starts_with("://") ||
            (c == '.' && at >= 3 && text.substr(at - 3, 3).find_first_not_of("wW") == std::string_view::npos);
        if (c == '\n') {
            escaped += "  ";
        } else if (always.find(c) != always.npos || (starts_line && at_line_start.find(c) != at_line_start.npos) ||
                   (follows_number && (c == '.' || c == ')')) || starts_address) {
            escaped += '\\';
        }
        escaped += c;
        follows_number = c >= '0' && c <= '9' && (starts_line || follows_number);
        starts_line = c == '\n';
    }
    return escaped;
}

std::string as_markdown(const Hover& hover) {
    return hover_paragraphs(
        hover, [&](std::string_view code) { return fenced_code(code, hover.language); }, escaped_markdown);
}

std::string as_plain_text(const Hover& hover) {
    const auto as_it_is = [](const std::string& text) { return text; };
    return hover_paragraphs(hover, as_it_is, as_it_is);
}

} // namespace plotc::ide
