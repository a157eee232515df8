// Where a game is expected to start a Yarn story: at `Start`, where its C# and scenes do, and at each node that nothing
// leads to.
#include "base/digraph.hpp"
#include "base/unicode.hpp"
#include "yarn/program.hpp"

namespace plotc::yarn {
namespace {

std::vector<Digraph::Edge> find_links(const Program& program) {
    const Bundle& bundle = program.bundle;
    const std::uint32_t first = raw(program.node_ids().first);
    std::vector<Digraph::Edge> edges;
    for (const NodeId node : program.node_ids()) {
        for (const StepId id : bundle.nodes[node].steps) {
            const Step& step = bundle.steps[id];
            if ((step.action == Action::Jump || step.action == Action::Play) && step.operands != none<CodeId> &&
                !is_computed_link(bundle, step)) {
                edges.push_back({raw(node) - first, bundle.code[step.operands].a - first});
            }
        }
    }
    return edges;
}

std::vector<NodeId> started_by_game(const Program& program) {
    std::vector<NodeId> nodes;
    for (const std::string& title : program.host.started_nodes) {
        if (const NodeId* node = program.titles().find(title)) {
            nodes.push_back(*node);
        }
    }
    return nodes;
}

void infer_entries(Program& program) {
    const IdRange<NodeId> nodes = program.node_ids();
    const std::vector<Digraph::Edge> edges = find_links(program);
    const Components components = find_components(Digraph(nodes.size(), edges));
    std::vector<bool> has_way_in(components.is_cycle.size());
    for (const Digraph::Edge& edge : edges) {
        if (components.of[edge.from] != components.of[edge.to]) {
            has_way_in[components.of[edge.to]] = true;
        }
    }
    const auto is_reached = [&](NodeId node) { return has_way_in[components.of[raw(node) - raw(nodes.first)]]; };
    const auto enter = [&](NodeId node) {
        program.story.nodes[node].entry = NodeSource::Starts::AnyTime;
        is_reached(node) = true;
    };
    if (const NodeId* start = program.titles().find("Start")) {
        enter(*start);
    }
    std::ranges::for_each(started_by_game(program), enter);
    for (const auto& [from, link] : program.analysis.links) {
        if (from != program.graph && nodes.contains(link.node)) {
            is_reached(link.node) = true;
        }
    }
    // Of nodes that lead only to each other, the first is the way in. One that only declares is no place to start.
    for (const NodeId node : nodes) {
        if (!is_reached(node) && program.bundle.nodes[node].steps.size() > 1) {
            enter(node);
        }
    }
}

/// With entries listed, a node may still be reached by a computed jump, or through a command that names it.
void spare_named_nodes(Program& program) {
    const Bundle& bundle = program.bundle;
    const auto spare = [&](NodeId node) {
        program.story.likely_targets.push_back({none<GraphId>, {InstanceId{raw(program.graph)}, node}});
    };
    for (const std::string& text : bundle.strings) {
        for (const std::string_view word : words_in(text)) {
            if (const NodeId* node = program.titles().find(word)) {
                spare(*node);
            }
        }
    }
    NameSet prefixes;
    for (const Step& step : bundle.steps) {
        if (is_computed_link(bundle, step) && bundle.code[step.operands].op == Op::String) {
            prefixes.add(bundle.strings[StringId{bundle.code[step.operands].a}]);
        }
    }
    for (const NodeId node : prefixes.size() > 0 ? program.node_ids() : IdRange<NodeId>()) {
        const std::string_view title = bundle.nodes[node].name;
        if (std::ranges::any_of(prefixes.all(), [&](const std::string& prefix) { return title.starts_with(prefix); })) {
            spare(node);
        }
    }
}

} // namespace

void find_entries(Program& program) {
    for (const NodeId node : started_by_game(program)) {
        program.story.nodes[node].entry = NodeSource::Starts::AnyTime;
    }
    program.story.are_entries_listed ? spare_named_nodes(program) : infer_entries(program);
}

} // namespace plotc::yarn
