// A Manuscript as one page with no script in it, for a screen or for paper. Its style is page/script.css.
#include "draw/label.hpp"
#include "draw/manuscript.hpp"
#include "page_files.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::string_view direction_name(bool is_right_to_left) { return is_right_to_left ? "rtl" : "ltr"; }

std::string language_attribute(const std::string& language) {
    return fmt::format(" lang=\"{}\"", escape_markup(language));
}

/// Each is isolated, so that a name or a condition in one direction does not reorder the words around it.
std::string phrase_as_html(const Phrase& phrase) {
    std::string text = escape_phrase(phrase.text, escape_markup);
    switch (phrase.is) {
    case Phrase::Is::Words: break;
    case Phrase::Is::Npc: return "<b dir=\"auto\">" + text + "</b>";
    case Phrase::Is::Player: return R"(<b class="player" dir="auto">)" + text + "</b>";
    case Phrase::Is::Direction: return "<i dir=\"auto\">" + text + "</i>";
    case Phrase::Is::Note: return "<em dir=\"auto\">" + text + "</em>";
    case Phrase::Is::Code: return "<code dir=\"ltr\">" + text + "</code>";
    case Phrase::Is::Syntax: return "<var>" + text + "</var>";
    case Phrase::Is::Link: return fmt::format(R"(<a dir="ltr" href="#{}">{}</a>)", scene_anchor(phrase.scene), text);
    }
    return text;
}

/// `words` are the attributes of each run of prose.
std::string phrases_as_html(std::span<const Phrase> phrases, const std::string& words = "") {
    std::string html;
    for (std::size_t i = 0; i < phrases.size(); ++i) {
        const bool is_prose = phrases[i].is_prose();
        html += gap_before(phrases, i);
        html += is_prose && (i == 0 || !phrases[i - 1].is_prose()) ? "<span" + words + ">" : "";
        html += phrase_as_html(phrases[i]);
        html += is_prose && (i + 1 == phrases.size() || !phrases[i + 1].is_prose()) ? "</span>" : "";
    }
    return html;
}

std::string passage_as_html(const Manuscript& manuscript, const Passage& passage, bool leads_block) {
    static constexpr std::array<std::string_view, 3> kinds{"line", "option", "instruction"};
    std::string words = fmt::format(" dir=\"{}\"", direction_name(passage.is_right_to_left));
    words += passage.is_untranslated ? language_attribute(manuscript.source_language) : "";
    std::string content = phrases_as_html(passage.phrases, words);
    if (passage.is == Passage::Is::Instruction && manuscript.is_right_to_left) {
        content = "<span dir=\"ltr\">" + content + "</span>";
    }
    return fmt::format("<p class=\"{}{}\"{}>{}</p>\n", kinds.at(raw(passage.is)), leads_block ? " leads" : "",
                       passage.line == 0 ? "" : fmt::format(" data-line=\"{}\"", passage.line), content);
}

std::string scene_as_html(const Manuscript& manuscript, std::size_t index) {
    const Scene& scene = manuscript.scenes[index];
    std::string html = fmt::format("<section id=\"{}\">\n<header>\n", scene_anchor(index));
    html += scene.chapter.empty() ? "" : "<h2><bdi>" + escape_markup(scene.chapter) + "</bdi></h2>\n";
    html += fmt::format("<h3><span dir=\"ltr\">{}</span> <small dir=\"ltr\">{}</small></h3>\n",
                        escape_markup(scene_heading(manuscript, index)), escape_markup(scene.source));
    html += scene.about.empty() ? "" : "<p><span dir=\"ltr\">" + phrases_as_html(scene.about) + "</span></p>\n";
    html += "</header>\n";
    for (std::size_t i = 0; i < scene.passages.size(); ++i) {
        const std::size_t depth = scene.passages[i].depth;
        const std::size_t next_depth = i + 1 < scene.passages.size() ? scene.passages[i + 1].depth : 0;
        html += passage_as_html(manuscript, scene.passages[i], next_depth > depth);
        html += next_depth > depth ? "<div>\n" : "";
        for (std::size_t open = depth; open > next_depth; --open) {
            html += "</div>\n";
        }
    }
    return html + "</section>\n";
}

std::string contents_as_html(const Manuscript& manuscript) {
    std::string html = "<nav>\n";
    for (std::size_t i = 0; i < manuscript.scenes.size(); ++i) {
        html += fmt::format("<a href=\"#{}\"{}><span dir=\"ltr\">{}</span></a>\n", scene_anchor(i),
                            manuscript.scenes[i].chapter.empty() ? "" : " class=\"chapter\"",
                            escape_markup(scene_heading(manuscript, i)));
    }
    return html + "</nav>\n";
}

} // namespace

std::string manuscript_as_html(const Manuscript& manuscript) {
    std::string html = fmt::format(R"(<!DOCTYPE html>
{0}
<html dir="{1}"{2}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{3}</title>
<style>
{4}</style>
</head>
<body>
<h1><bdi>{3}</bdi></h1>
<p class="summary"><span dir="ltr">{5}</span></p>
)",
                                   manuscript_mark, direction_name(manuscript.is_right_to_left),
                                   manuscript.language.empty() ? "" : language_attribute(manuscript.language),
                                   escape_markup(manuscript.title), script_css, escape_markup(manuscript.summary));
    html += manuscript.scenes.size() > 1 ? contents_as_html(manuscript) : "";
    for (std::size_t i = 0; i < manuscript.scenes.size(); ++i) {
        html += scene_as_html(manuscript, i);
    }
    return html + "</body>\n</html>\n";
}

} // namespace plotc
