#include "cards/story.hpp"
#include "draw/picture.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project/assets.hpp"
#include "project_options.hpp"
#include "sema/typed_link.hpp"
#include "story_title.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct GraphOptions {
    ProjectOptions project;
    std::string output;
    std::string level = "nodes";
    std::vector<std::string> starts;
    std::optional<std::string> depth;
};

/// What the PATHs hold; or what the starts lead to, anywhere in the project.
Table<NodeId, bool> choose_nodes(const GraphOptions& options, const Project& project, const StoryMap& map,
                                 std::vector<NodeId> starts) {
    Table<NodeId, bool> named;
    for (const NodeId node : map.story().bundle.nodes.ids()) {
        named.add(project.files[map.extent_of(node).file].is_named);
        if (options.starts.empty() && named[node] && map.is_entry(node)) {
            starts.push_back(node);
        }
    }
    if (options.starts.empty() && !options.depth) {
        return named;
    }
    if (starts.empty()) {
        throw Failure("`--depth` counts from an entry, and these files have none", "say where to start with `--from`");
    }
    return map.within(std::move(starts), options.depth ? parse_count("--depth", *options.depth, 0) : named.size(),
                      options.level == "graphs");
}

Status run_graph(const GraphOptions& options) {
    const std::string extension = file_extension(options.output);
    if (extension != ".dot" && extension != ".mmd" && extension != ".svg" && extension != ".html") {
        throw Failure(fmt::format("cannot tell what kind of picture {} is", options.output),
                      "end its name in .html (a page to explore), .svg, .dot (Graphviz) or .mmd (Mermaid)");
    }
    const Level level =
        options.level == "graphs" ? Level::Graphs : (options.level == "nodes" ? Level::Nodes : Level::Lines);
    const Compilation compilation = compile(open(options.project.request()));
    std::vector<Finding> findings = compilation.findings;
    attach_to_scripts(compilation.project, compilation.story, findings);
    const StoryMap map(compilation.story, compilation.project.sources, findings,
                       extension == ".html" ? StoryMap::Labels::None : StoryMap::Labels::Written);
    std::vector<NodeId> starts;
    starts.reserve(options.starts.size());
    for (const std::string& name : options.starts) {
        starts.push_back(find_named_link(compilation.story.bundle, name).node);
    }
    const Table<NodeId, bool> shown = choose_nodes(options, compilation.project, map, starts);
    const std::vector<NodeCluster> graphs = make_clusters(map, shown);
    std::vector<NodeId> nodes;
    for (const NodeCluster& graph : graphs) {
        nodes.insert(nodes.end(), graph.nodes.begin(), graph.nodes.end());
    }

    std::string text;
    if (extension == ".html") {
        text = cards::story_page(compilation, {story_title(options.project, compilation.project), shown,
                                               starts.empty() || level == Level::Graphs ? none<NodeId> : starts.front(),
                                               options.level});
    } else {
        Picture picture = level == Level::Graphs ? draw_overview(map, graphs) : draw_nodes(map, nodes, level);
        text = extension == ".dot"   ? picture_as_dot(picture)
               : extension == ".mmd" ? picture_as_mermaid(picture)
                                     : picture_as_svg(std::move(picture));
    }
    const bool wrote = write_output(options.output, std::move(text), picture_output());
    log_info(fmt::format("{} {}: {}, {}", wrote ? "wrote" : "unchanged", options.output,
                         count_of(graphs.size(), compilation.yarn_scripts.empty() ? "graph" : "file"),
                         count_of(nodes.size(), "node")));
    if (!compilation.findings.empty()) {
        log_info(fmt::format("the story has {}; `plotc check` lists them", summarise(compilation.findings)));
    }
    return compilation.has_errors() ? Status::Findings : Status::Clean;
}

} // namespace

Verb graph_verb() {
    const auto options = std::make_shared<GraphOptions>();
    return {
        "graph",
        "Draw the story's branches, even if it has mistakes",
        {"plotc graph story -o story.html  Write a page to pan, zoom and search in a browser.",
         "plotc graph story -o inn.svg --from inn --depth 2  Draw what lies within two links of `inn`.",
         "plotc graph story/inn.dlg -o inn.mmd --level lines  Write every line of one file as Mermaid."},
        options->project.describe({
            {"-o,--output", &options->output, "FILE", "The .html, .svg, .dot or .mmd file to write", {}, true},
            {"--level", &options->level, "", "What a box stands for; `nodes` by default", {"graphs", "nodes", "lines"}},
            {"--from", &options->starts, "LINK", "Draw only what this graph or node leads to"},
            {"--depth", &options->depth, "N", "Follow at most N links from there, or from the entries"},
        }),
        [options] { return run_graph(*options); }};
}

} // namespace plotc::cli
