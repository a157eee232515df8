// A Manuscript as CommonMark. Blocks are nested lists, since Markdown has no other way to indent.
#include "base/unicode.hpp"
#include "draw/manuscript.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// GitHub's flavour also reads tables, mathematics, emoji, mentions and bare addresses.
std::string markdown_text(std::string_view raw_text) {
    const std::string text = printable(raw_text);
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool is_syntax = std::string_view("\\`*_[]<>&|~#$@").find(c) != std::string_view::npos ||
                               (c == ':' && at + 1 < text.size() && text[at + 1] != ' ') ||
                               (c == '.' && std::string_view(text).substr(0, at).ends_with("www"));
        escaped.append(is_syntax ? "\\" : "").push_back(c);
    }
    return escaped;
}

std::string markdown_code(std::string_view raw_text) {
    const std::string text = printable(raw_text);
    std::string fence = "`";
    while (text.find(fence) != std::string::npos) {
        fence += '`';
    }
    const bool needs_room = fence.size() > 1 || (text.starts_with(' ') && text.ends_with(' '));
    return fmt::format("{0}{1}{2}{1}{0}", fence, needs_room ? " " : "", text);
}

/// What would start a list, a rule or a block of code at the start of a line is made plain.
std::string as_paragraph(std::string line) {
    const std::size_t digits = take_while(line, is_digit).size();
    if (line.starts_with(' ')) {
        return line.replace(0, 1, "&#32;");
    }
    const std::string_view openers = digits > 0 ? ".)" : "-+=";
    return digits < line.size() && openers.find(line[digits]) != std::string_view::npos ? line.insert(digits, "\\")
                                                                                        : line;
}

std::string emphasised(std::string_view text, std::string_view stars) {
    const std::string_view trimmed = trim_end(trim_start(text, is_any_space), is_any_space);
    return trimmed.empty() ? "" : fmt::format("{0}{1}{0}", stars, escape_phrase(trimmed, markdown_text));
}

std::string phrase_as_markdown(const Phrase& phrase) {
    switch (phrase.is) {
    case Phrase::Is::Words: break;
    case Phrase::Is::Npc:
    case Phrase::Is::Player: return emphasised(phrase.text, "**");
    case Phrase::Is::Direction: return emphasised(phrase.text, "*");
    case Phrase::Is::Note: return phrase.text.size() == 1 ? phrase.text : emphasised(phrase.text, "*");
    case Phrase::Is::Code:
    case Phrase::Is::Syntax: return markdown_code(phrase.text);
    case Phrase::Is::Link: return fmt::format("[{}](#{})", markdown_text(phrase.text), scene_anchor(phrase.scene));
    }
    return escape_phrase(phrase.text, markdown_text);
}

/// Markdown cannot mark a direction, but Unicode can.
std::string isolated(const std::string& text, bool is_right_to_left) {
    std::string marked;
    append_utf8(marked, is_right_to_left ? 0x2067 : 0x2066);
    append_utf8(marked += text, 0x2069);
    return marked;
}

std::string phrases_as_markdown(std::span<const Phrase> phrases, bool is_right_to_left) {
    std::string line;
    for (std::size_t i = 0; i < phrases.size(); ++i) {
        const std::string text = phrase_as_markdown(phrases[i]);
        line.append(gap_before(phrases, i))
            .append(is_right_to_left && phrases[i].is == Phrase::Is::Code ? isolated(text, false) : text);
    }
    return as_paragraph(std::move(line));
}

std::string scene_as_markdown(const Manuscript& manuscript, std::size_t index) {
    const Scene& scene = manuscript.scenes[index];
    std::string text = scene.chapter.empty() ? "" : "\n## " + markdown_text(scene.chapter) + "\n";
    text += fmt::format("\n### <a id=\"{}\"></a>{}\n\n{}", scene_anchor(index),
                        markdown_text(scene_heading(manuscript, index)), markdown_code(scene.source));
    text += (scene.about.empty() ? "" : " · " + phrases_as_markdown(scene.about, false)) + "\n";
    bool is_in_list = false;
    for (const Passage& passage : scene.passages) {
        const bool was_in_list = std::exchange(is_in_list, passage.depth > 0);
        text += is_in_list && was_in_list ? "" : "\n";
        text += is_in_list ? std::string((passage.depth - 1) * 2, ' ') + "- " : "";
        text += passage.is == Passage::Is::Option ? "◆ " : "";
        text += phrases_as_markdown(passage.phrases, manuscript.is_right_to_left) + "\n";
    }
    return text;
}

} // namespace

std::string manuscript_as_markdown(const Manuscript& manuscript) {
    std::string text =
        fmt::format("{}\n\n{}# {}\n\n{}\n", manuscript_mark, manuscript.is_right_to_left ? "<div dir=\"rtl\">\n\n" : "",
                    markdown_text(manuscript.title), markdown_text(manuscript.summary));
    for (std::size_t i = 0; manuscript.scenes.size() > 1 && i < manuscript.scenes.size(); ++i) {
        text += fmt::format("{}{}. [{}](#{})\n", i == 0 ? "\n" : "", i + 1, markdown_text(manuscript.scenes[i].name),
                            scene_anchor(i));
    }
    for (std::size_t i = 0; i < manuscript.scenes.size(); ++i) {
        text += scene_as_markdown(manuscript, i);
    }
    return text + (manuscript.is_right_to_left ? "\n</div>\n" : "");
}

} // namespace plotc
