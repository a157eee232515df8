// Graphs, instances and nodes.
#include "compat/comparison.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <unordered_map>

namespace plotc {
namespace {

/// Guesses which of `Id` that are new took an old one's place: the one that has most of its ids and texts.
template <class Id> class Heirs {
  public:
    void add(Id id, const Bundle& bundle, IdRange<NodeId> nodes) {
        free_.push_back(id);
        for (const std::string& mark : marks_of(bundle, nodes)) {
            holders_.emplace(mark, id);
        }
    }

    std::optional<Id> guess(const Bundle& old, IdRange<NodeId> nodes) const {
        const std::optional<Id> alike = most_alike(old, nodes);
        return !alike && free_.size() == 1 ? free_.front() : alike;
    }

    std::optional<Id> most_alike(const Bundle& old, IdRange<NodeId> nodes) const {
        std::map<Id, std::size_t> votes;
        for (const std::string& mark : marks_of(old, nodes)) {
            if (const auto holder = holders_.find(mark); holder != holders_.end()) {
                ++votes[holder->second];
            }
        }
        if (votes.empty()) {
            return std::nullopt;
        }
        return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
    }

  private:
    static std::vector<std::string> marks_of(const Bundle& bundle, IdRange<NodeId> nodes) {
        std::vector<std::string> marks;
        for (const NodeId node : nodes) {
            for (const StepId id : bundle.nodes[node].steps) {
                const Step& step = bundle.steps[id];
                if (step.id.exists()) {
                    marks.push_back(bundle.spell(step.id));
                }
                if (step.text != none<TextId>) {
                    marks.emplace_back(bundle.texts[step.text].pattern);
                }
            }
        }
        return marks;
    }

    std::vector<Id> free_;
    std::unordered_map<std::string, Id> holders_;
};

Span instance_declared_at(const Comparison& c, InstanceId id) {
    return c.story.declared_at(Symbol::Is::Instance, raw(id));
}

void report_lost_graph(Comparison& c, GraphId graph, std::optional<GraphId> heir) {
    const std::string& name = c.old.name_of(graph);
    const Span span = heir ? instance_declared_at(c, InstanceId{raw(*heir)}) : Span();
    const std::string now = heir ? c.now.name_of(*heir) : "new_name";
    std::string help = span.exists() && c.sources[span.file].language == Language::Plot
                           ? fmt::format("if this is it, give the file its old name again: {}.plot", name)
                           : fmt::format("if {}, start its file with `dialogue {} #was:{}`",
                                         heir ? "this is it" : "it was renamed", now, name);
    if (!c.has_variants(graph)) {
        help += fmt::format("; if its nodes went to other files, tag each as in `#was:{}.{}`", name,
                            c.old.nodes[c.old.graphs[graph].nodes.first].name);
    }
    c.report(Rule::LostPlace, "graph " + name, span,
             fmt::format("the graph `{}` is gone, with every place that a save may stand at in it", name))
        .with_help(std::move(help));
}

void find_graphs_and_nodes(Comparison& c) {
    Table<GraphId, InstanceId> instances;
    for (const GraphId graph : c.old.graphs.ids()) {
        const std::optional<InstanceId> found = c.finder.instance(c.old.name_of(graph));
        instances.add(found.value_or(none<InstanceId>));
        c.graphs.add(found ? c.now.instances[*found].graph : none<GraphId>);
    }
    for (const Node& node : c.old.nodes) {
        const std::optional<Link> found =
            c.finder.place({}, instances[node.graph], true, c.old.name_of(node.graph), node.name);
        c.nodes.add(found ? found->node : none<NodeId>);
    }
}

/// Gives the old graphs that it has reported. One whose nodes other graphs have taken over is judged node by node.
std::vector<bool> compare_graphs(Comparison& c) {
    std::vector<bool> is_known(c.now.graphs.size());
    std::vector<bool> is_lost(c.old.graphs.size());
    for (const GraphId graph : c.old.graphs.ids()) {
        if (c.graphs[graph] != none<GraphId>) {
            is_known[raw(c.graphs[graph])] = true;
        }
        is_lost[raw(graph)] = c.graphs[graph] == none<GraphId> && !c.old.graphs[graph].nodes.empty();
    }
    for (const NodeId node : c.old.nodes.ids()) {
        if (const GraphId graph = c.old.nodes[node].graph; c.nodes[node] != none<NodeId> && !c.has_variants(graph)) {
            is_lost[raw(graph)] = false;
        }
    }
    Heirs<GraphId> heirs;
    for (const GraphId graph : c.now.graphs.ids()) {
        if (!is_known[raw(graph)]) {
            heirs.add(graph, c.now, c.now.graphs[graph].nodes);
        }
    }
    for (const GraphId graph : c.old.graphs.ids()) {
        if (is_lost[raw(graph)]) {
            report_lost_graph(c, graph, heirs.guess(c.old, c.old.graphs[graph].nodes));
        }
    }
    return is_lost;
}

void compare_required_params(Comparison& c) {
    std::vector<bool> was_required(c.now.variables.size());
    for (const Variable& old : c.old.variables) {
        if (old.storage == Storage::Param && old.value == none<CodeId> && c.graphs[old.graph] != none<GraphId>) {
            if (const std::optional<VariableId> found = c.finder.variable(c.graphs[old.graph], old.name)) {
                was_required[raw(*found)] = true;
            }
        }
    }
    std::vector<bool> is_old(c.now.graphs.size());
    for (const GraphId graph : c.old.graphs.ids()) {
        if (c.graphs[graph] != none<GraphId>) {
            is_old[raw(c.graphs[graph])] = true;
        }
    }
    for (const VariableId id : c.now.variables.ids()) {
        const Variable& param = c.now.variables[id];
        if (param.storage == Storage::Param && param.value == none<CodeId> && is_old[raw(param.graph)] &&
            !was_required[raw(id)]) {
            c.report(Rule::LostPlace, fmt::format("new param {}.{}", c.now.name_of(param.graph), param.name),
                     c.story.declared_at(Symbol::Is::Variable, raw(id)),
                     fmt::format("a save that stands in `{}` may have no value for `{}`", c.now.name_of(param.graph),
                                 param.name))
                .with_help(
                    "give it a default with `= ...`; if it was renamed, end this line with `#was:` and its old name");
        }
    }
}

void compare_instances(Comparison& c) {
    std::vector<bool> is_known(c.now.instances.size());
    for (const Instance& instance : c.old.instances) {
        if (const std::optional<InstanceId> found = c.finder.instance(instance.name)) {
            is_known[raw(*found)] = true;
        }
    }
    std::multimap<GraphId, InstanceId> heirs;
    for (const InstanceId id :
         IdRange<InstanceId>{make_id<InstanceId>(c.now.graphs.size()), c.now.instances.next_id()}) {
        if (!is_known[raw(id)]) {
            heirs.emplace(c.now.instances[id].graph, id);
        }
    }
    for (const InstanceId id :
         IdRange<InstanceId>{make_id<InstanceId>(c.old.graphs.size()), c.old.instances.next_id()}) {
        const Instance& old = c.old.instances[id];
        const GraphId graph = c.graphs[old.graph];
        const std::optional<InstanceId> found = c.finder.instance(old.name);
        if (graph == none<GraphId> || (found && c.now.instances[*found].graph == graph)) {
            continue;
        }
        if (found) {
            c.report(Rule::LostPlace,
                     fmt::format("instance {} of {}", old.name, c.now.name_of(c.now.instances[*found].graph)),
                     instance_declared_at(c, *found),
                     fmt::format("`{}` was an instance of `{}`, and what saves hold about it fits no other graph",
                                 old.name, c.now.name_of(graph)))
                .with_help("keep the old instance as it was, and give this one another name");
            continue;
        }
        const auto heir = heirs.lower_bound(graph);
        const bool has_heir = heir != heirs.end() && heir->first == graph;
        c.report(Rule::LostPlace, "instance " + old.name,
                 instance_declared_at(c, has_heir ? heir->second : InstanceId{raw(graph)}),
                 fmt::format("the instance `{}` is gone, with its places, locals, onces and visits", old.name))
            .with_help(fmt::format("if {}, end its `instance` line with `#was:{}`",
                                   has_heir ? "this is it" : "it was renamed", old.name));
        if (has_heir) {
            heirs.erase(heir);
        }
    }
}

/// A present name wins over a `#was:`, so the saved visits would go to the wrong node.
void check_reused_node_name(Comparison& c, NodeId id, const std::vector<bool>& is_known) {
    const Node& renamed = c.now.nodes[id];
    for (const std::string& former : renamed.former_names) {
        const std::size_t dot = former.find('.');
        const std::string name = dot == std::string::npos ? former : former.substr(dot + 1);
        const std::optional<Link> moved = c.finder.link(former);
        const std::optional<NodeId> taker = moved ? moved->node : c.finder.node(renamed.graph, former);
        if (taker && is_known[raw(*taker)] && c.now.nodes[*taker].name == name) {
            c.report(Rule::LostValue, "visits of " + node_name(c.now, *taker), c.story.declared_at(*taker),
                     fmt::format("this would take the saved visits of the old `{}`, which is now `{}`", former,
                                 moved ? node_name(c.now, id) : renamed.name))
                .with_note(c.story.declared_at(id), "it was renamed here")
                .with_help("give this one a name that no save holds");
        }
    }
}

void report_lost_node(Comparison& c, NodeId id, std::optional<NodeId> heir) {
    const Node& old = c.old.nodes[id];
    const GraphId graph = c.graphs[old.graph];
    const std::string& graph_name = c.old.name_of(old.graph);
    Span span = graph != none<GraphId> ? instance_declared_at(c, InstanceId{raw(graph)}) : Span();
    span = heir ? c.story.declared_at(*heir) : span;
    const bool has_left = heir ? c.now.nodes[*heir].graph != graph : graph == none<GraphId>;
    const std::string obstacle = heir ? c.obstacle(id, *heir) : "";
    std::string help =
        fmt::format("if {}, end its `==` line with `#was:{}{}`", heir ? "this is it" : "another node took its place",
                    has_left ? graph_name + "." : "", old.name);
    if (!obstacle.empty()) {
        help = fmt::format("if this is it, move it back: {}", obstacle);
    } else if (heir ? c.now.is_in_yarn(*heir) : c.old.is_in_yarn(id)) {
        help = fmt::format("Yarn knows a node only by its title, so keep one that is titled `{}`", old.name);
    }
    c.report(Rule::LostPlace, "node " + node_name(c.old, id), span,
             fmt::format("the node `{}` is gone{}, with its visits and every place in it", old.name,
                         graph_name.empty() ? "" : fmt::format(" from `{}`", graph_name)))
        .with_help(std::move(help));
}

void compare_nodes(Comparison& c, const std::vector<bool>& is_lost_graph) {
    std::vector<bool> is_known(c.now.nodes.size());
    for (const NodeId found : c.nodes) {
        if (found != none<NodeId>) {
            is_known[raw(found)] = true;
        }
    }
    std::map<GraphId, Heirs<NodeId>> heirs;
    Heirs<NodeId> heirs_anywhere;
    for (const NodeId id : c.now.nodes.ids()) {
        if (!is_known[raw(id)]) {
            heirs[c.now.nodes[id].graph].add(id, c.now, {id, following(id)});
            heirs_anywhere.add(id, c.now, {id, following(id)});
            check_reused_node_name(c, id, is_known);
        }
    }
    for (const NodeId id : c.old.nodes.ids()) {
        const NodeId found = c.nodes[id];
        if (found != none<NodeId> && c.obstacle(id, found).empty()) {
            continue;
        }
        c.nodes[id] = none<NodeId>;
        if (const GraphId graph = c.old.nodes[id].graph; !is_lost_graph[raw(graph)]) {
            const IdRange<NodeId> node{id, following(id)};
            const Heirs<NodeId>& nearby = heirs[c.graphs[graph]];
            std::optional<NodeId> heir = found != none<NodeId> ? found : nearby.most_alike(c.old, node);
            heir = heir ? heir : heirs_anywhere.most_alike(c.old, node);
            report_lost_node(c, id, heir ? heir : nearby.guess(c.old, node));
        }
    }
}

} // namespace

void compare_containers(Comparison& comparison) {
    find_graphs_and_nodes(comparison);
    const std::vector<bool> is_lost_graph = compare_graphs(comparison);
    compare_instances(comparison);
    compare_required_params(comparison);
    compare_nodes(comparison, is_lost_graph);
}

} // namespace plotc
