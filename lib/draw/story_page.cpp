// The HTML page: the files in page/, with the story as JSON. Each cluster is laid out on its own, and the page holds
// only one in its document at a time, so neither Graphviz nor the browser ever faces the whole of a large story.
#include "base/json_writer.hpp"
#include "base/unicode.hpp"
#include "draw/label.hpp"
#include "draw/picture.hpp"
#include "page_files.hpp"
#include "system/parallel.hpp"

#include <set>

namespace plotc {
namespace {

constexpr std::size_t most_nodes_in_cluster = 100;
constexpr std::size_t most_steps_in_cluster = 500;

std::int64_t page_index(NodeId node) { return node < return_node ? std::int64_t{raw(node)} : -1; }

void write_view(JsonWriter& json, const std::string& name, const Picture& picture, std::string_view svg) {
    json.begin_object().key("name").string(name).key("svg").string(svg.substr(svg.find("<svg")));
    json.key("boxes").begin_array();
    for (const Box& box : picture.boxes) {
        json.number(page_index(box.node));
    }
    json.end().end();
}

/// Without the comments and blank lines at its end, which belong to the next node.
std::vector<std::string> lines_of_node(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        std::string line;
        for (const char c : text.substr(0, end)) {
            line.append(c == '\t' ? 4 : 1, c == '\t' ? ' ' : c);
        }
        lines.push_back(printable(line));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    }
    while (!lines.empty() && (trim(lines.back()).empty() || lines.back().starts_with("//"))) {
        lines.pop_back();
    }
    return lines;
}

void write_page_nodes(JsonWriter& json, const StoryMap& map, std::span<const NodeCluster> clusters) {
    Table<NodeId, std::int64_t> view_of(map.story().bundle.nodes.size(), -1);
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        for (const NodeId node : clusters[i].nodes) {
            view_of[node] = static_cast<std::int64_t>(i + 1);
        }
    }
    std::vector<Span> starts;
    for (const NodeId node : view_of.ids()) {
        starts.emplace_back(map.extent_of(node).file, Slice{map.extent_of(node).begin, map.extent_of(node).begin});
    }
    const std::vector<Location> locations = locate(map.sources(), starts);
    json.key("nodes").begin_array(JsonWriter::Lines);
    for (const NodeId node : view_of.ids()) {
        const Span extent = map.extent_of(node);
        json.begin_object().key("name").string(map.full_name(node)).key("view").number(view_of[node]);
        json.key("file").string(printable(locations[raw(node)].file)).key("line").number(locations[raw(node)].line);
        json.key("lines").strings(
            lines_of_node(view_of[node] < 0 ? "" : map.sources()[extent.file].view(extent.slice())));
        std::set<NodeId> targets;
        json.key("links").begin_array();
        for (const Way& way : map.ways_from(node)) {
            if (way.leads_to_node() && targets.insert(way.to).second) {
                json.number(page_index(way.to));
            }
        }
        json.end().end();
    }
    json.end();
}

void write_page_problems(JsonWriter& json, const StoryMap& map) {
    json.key("problems").begin_array(JsonWriter::Lines);
    for (const Finding& finding : map.findings()) {
        json.begin_object().key("node").number(page_index(map.node_at(finding.diagnostic.span)));
        json.key("severity")
            .string(name_of(finding.severity))
            .key("rule")
            .string(info_of(finding.diagnostic.rule).name);
        json.key("message").string(printable(finding.diagnostic.message));
        json.key("help").string(printable(finding.diagnostic.help));
        json.key("file").string(printable(finding.location.file)).key("line").number(finding.location.line).end();
    }
    json.end();
}

/// With no `<` in it, nothing that a script says can end the element that holds the JSON.
std::string safe_in_script(std::string_view json) {
    std::string safe;
    for (const char c : json) {
        if (c == '<') {
            safe += "\\u003c";
        } else {
            safe += c;
        }
    }
    return safe;
}

} // namespace

std::string story_as_page(const StoryMap& map, const Table<NodeId, bool>& shown, Level level, std::string_view title,
                          NodeId first) {
    const std::vector<NodeCluster> clusters =
        make_clusters(map, shown, level, level == Level::Lines ? most_steps_in_cluster : most_nodes_in_cluster);
    std::vector<Picture> pictures(clusters.size() + 1);
    std::vector<std::string> svgs(pictures.size());
    parallel_for(pictures.size(), [&](std::size_t i) {
        pictures[i] = i == 0 ? draw_overview(map, clusters) : draw_nodes(map, clusters[i - 1].nodes, level);
        untangle(pictures[i]);
        svgs[i] = picture_as_svg(pictures[i]);
    });
    JsonWriter json;
    json.begin_object(JsonWriter::Lines).key("title").string(printable(title));
    json.key("first").number(page_index(first));
    json.key("opens").number(clusters.size() == 1 && level != Level::Graphs ? 1 : 0);
    json.key("views").begin_array(JsonWriter::Lines);
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        write_view(json, i == 0 ? "Overview" : clusters[i - 1].name, pictures[i], svgs[i]);
    }
    json.end();
    write_page_nodes(json, map, clusters);
    write_page_problems(json, map);

    const std::array<std::pair<std::string_view, std::string>, 4> parts{{
        {"{{title}}", escape_markup(title)},
        {"/*{{style}}*/", std::string(page_css)},
        {"{{story}}", safe_in_script(json.end().finish())},
        {"/*{{script}}*/", std::string(canvas_js).append(page_js)},
    }};
    std::string page;
    std::string_view rest = page_html;
    for (const auto& [marker, text] : parts) {
        page.append(rest.substr(0, rest.find(marker))).append(text);
        rest.remove_prefix(rest.find(marker) + marker.size());
    }
    return page.append(rest);
}

} // namespace plotc
