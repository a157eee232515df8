// The page that `plotc graph` writes.
#include "base/json_writer.hpp"
#include "cards/story.hpp"
#include "cards/web_app.hpp"
#include "draw/label.hpp"
#include "edit/script_cards.hpp"

namespace plotc::cards {
namespace {

/// With no `<` in it, nothing that a script says can end the element that holds the JSON.
void append_in_script(std::string& page, std::string_view json) {
    for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
        page.append(json.substr(0, at)).append("\\u003c");
        json.remove_prefix(at + 1);
    }
    page.append(json);
}

} // namespace

std::string story_page(const Compilation& compilation, const PageOptions& options) {
    const WebApp app = web_app("write .svg, .dot or .mmd, which do not need it");
    const rows::ScriptCards cards(compilation);
    JsonWriter opening;
    opening.begin_object().key("level").string(options.level);
    if (const rows::ScriptCard* first = options.first == none<NodeId> ? nullptr : cards.card_of(options.first)) {
        opening.key("first").string(first->key);
    }
    std::string page =
        page_head(options.title) +
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; "
        "script-src 'unsafe-inline'; font-src data:; img-src data:\">\n<style id=\"app-style\">" +
        app.style +
        "</style>\n</head>\n<body>\n<noscript>This page needs JavaScript.</noscript>\n"
        "<script id=\"opening\" type=\"application/json\">";
    append_in_script(page, opening.end().text());
    page += "</script>\n<script id=\"story\" type=\"application/json\">";
    append_in_script(page, story_json(compilation, {options.title, {}, {}, nullptr, &options.shown}));
    return std::move(
        page.append("</script>\n<script id=\"app\">").append(app.script).append("\n</script>\n</body>\n</html>\n"));
}

std::string page_head(std::string_view title) {
    return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" "
           "href=\"data:,\">\n<title>" +
           escape_markup(title) + "</title>\n";
}

} // namespace plotc::cards
