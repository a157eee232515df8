// Where a game is expected to start.
#include "base/digraph.hpp"
#include "sema/links.hpp"

#include <map>

namespace plotc {
namespace {

/// Who refers to whom. The vertices are the instances, and then one for each graph's steps, which all its instances
/// lead to: so the edges do not multiply with the instances.
class Referrals {
  public:
    Referrals(const Story& story, std::span<const std::pair<GraphId, Link>> links)
        : story_(story), bundle_(story.bundle) {
        graph_of_.rows().reserve(bundle_.nodes.size());
        std::ranges::transform(bundle_.nodes.rows(), std::back_inserter(graph_of_.rows()), &Node::graph);
        for (const auto& [from, link] : links) {
            add_written(from, link);
        }
        for (const Use& use : story.uses) {
            if (use.kind == Kind::Link && use.param == none<VariableId> && use.step != none<StepId>) {
                add_written(bundle_.nodes[bundle_.node_of(use.step)].graph, as<Link>(use.constant));
            }
        }
        for (const LikelyTarget& likely : story.likely_targets) {
            if (likely.from != none<GraphId>) {
                add_written(likely.from, likely.link);
            }
        }
        Table<GraphId, std::vector<VariableId>> link_params(bundle_.graphs.size());
        for (const VariableId id : bundle_.variables.ids()) {
            if (const Variable& variable = bundle_.variables[id];
                variable.graph != none<GraphId> && variable.type.kind == Kind::Link) {
                link_params[variable.graph].push_back(id);
            }
        }
        for (const InstanceId id : bundle_.instances.ids()) {
            if (story.can_start(id)) {
                add_instance(id, link_params[bundle_.instances[id].graph]);
            }
        }
    }

    /// The instances that nothing refers to, but for those that they refer to themselves. Where one of such a group
    /// has a `tagged` node, the writer has said where the group is entered.
    std::vector<InstanceId> unreferred(const Table<GraphId, std::vector<NodeId>>& tagged) const {
        const Components components =
            find_components(Digraph(bundle_.instances.size() + bundle_.graphs.size(), edges_));
        std::vector<bool> is_referred(components.is_cycle.size());
        for (const Digraph::Edge& edge : edges_) {
            if (components.of[edge.from] != components.of[edge.to]) {
                is_referred[components.of[edge.to]] = true;
            }
        }
        std::vector<int> sizes(is_referred.size(), 0);
        for (const InstanceId id : bundle_.instances.ids()) {
            ++sizes[components.of[raw(id)]];
        }
        for (const InstanceId id : bundle_.instances.ids()) {
            const std::uint32_t group = components.of[raw(id)];
            if (sizes[group] > 1 && story_.can_start(id) && !tagged[bundle_.instances[id].graph].empty()) {
                is_referred[group] = true;
            }
        }
        std::vector<InstanceId> found;
        for (const InstanceId id : bundle_.instances.ids()) {
            if (!is_referred[components.of[raw(id)]] && story_.can_start(id)) {
                found.push_back(id);
            }
        }
        return found;
    }

  private:
    std::uint32_t steps_of(GraphId graph) const {
        return static_cast<std::uint32_t>(bundle_.instances.size()) + raw(graph);
    }

    void add_written(GraphId from, Link link) {
        const std::uint32_t to =
            !link.is_place() ? raw(from)
                             : (link.instance != none<InstanceId> ? raw(link.instance) : raw(graph_of_[link.node]));
        if (to != raw(from)) {
            edges_.push_back({steps_of(from), to});
        }
    }

    void add_instance(InstanceId id, std::span<const VariableId> link_params) {
        const Instance& instance = bundle_.instances[id];
        edges_.push_back({raw(id), steps_of(instance.graph)});
        const auto add_value = [&](const std::optional<Value>& value) {
            if (const Link* link = value ? std::get_if<Link>(&*value) : nullptr; link != nullptr && link->is_place()) {
                edges_.push_back({raw(id), raw(link->instance)});
            }
        };
        for (const VariableId variable : link_params) {
            add_value(story_.param_in(variable, id));
        }
        for (const Override& changed : instance.overrides) {
            if (changed.step != none<StepId> && changed.value != none<CodeId> &&
                bundle_.code[changed.value].op == Op::Link) {
                add_value(story_.value_of({changed.step, changed.target}, id));
            }
        }
    }

    const Story& story_;
    const Bundle& bundle_;
    Table<NodeId, GraphId> graph_of_; ///< Links point all over the nodes, and this much of them fits in the cache.
    std::vector<Digraph::Edge> edges_;
};

std::vector<Link> resolve_listed(Analysis& analysis, const std::vector<ListedEntry>& listed) {
    Fragment out = analysis.new_fragment();
    std::vector<Link> links;
    for (const ListedEntry& entry : listed) {
        std::optional<Link> link = resolve_link(analysis, entry.link, {entry.span}, out);
        if (link && !link->is_place()) {
            report(out.diagnostics, Rule::DanglingLink, entry.span, "a run cannot start at its end")
                .with_help("name a graph, or `graph.node`");
        } else if (link) {
            links.push_back({link->instance != none<InstanceId>
                                 ? link->instance
                                 : InstanceId{raw(analysis.story.bundle.nodes[link->node].graph)},
                             link->node});
        }
    }
    analysis.commit(std::move(out));
    return links;
}

} // namespace

void find_entries(Analysis& analysis, const std::optional<std::vector<ListedEntry>>& listed) {
    Story& story = analysis.story;
    Bundle& bundle = story.bundle;
    Table<GraphId, std::vector<NodeId>> tagged(bundle.graphs.size());
    for (const NodeId node : bundle.nodes.ids()) {
        if (story.nodes[node].entry != NodeSource::Starts::Untagged) {
            tagged[bundle.nodes[node].graph].push_back(node);
        }
    }
    std::vector<Link> links;
    if (listed) {
        links = resolve_listed(analysis, *listed);
    } else {
        for (const InstanceId id : Referrals(story, analysis.links).unreferred(tagged)) {
            if (const GraphId graph = bundle.instances[id].graph;
                !bundle.dialect_of(graph).names_nodes_by_title &&
                analysis.required_among(bundle.nodes[bundle.graphs[graph].nodes.first].parameters) == 0) {
                links.push_back({id, bundle.graphs[graph].nodes.first});
            }
        }
    }
    for (const InstanceId id : bundle.instances.ids()) {
        for (const NodeId node :
             story.can_start(id) ? std::span(tagged[bundle.instances[id].graph]) : std::span<NodeId>()) {
            links.push_back({id, node});
        }
    }
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    for (const Link link : links) {
        bundle.entries.push_back({link, story.nodes[link.node].entry == NodeSource::Starts::Once});
    }
}

} // namespace plotc
