// Graphs, instances and nodes.
#include "compat/compat.hpp"

#include <fmt/core.h>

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
        std::map<Id, std::size_t> votes;
        for (const std::string& mark : marks_of(old, nodes)) {
            if (const auto holder = holders_.find(mark); holder != holders_.end()) {
                ++votes[holder->second];
            }
        }
        if (votes.empty()) {
            return free_.size() == 1 ? std::optional(free_.front()) : std::nullopt;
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

void report_lost_graph(Comparison& c, const Sources& sources, GraphId graph, std::optional<GraphId> heir) {
    const std::string& name = c.old.name_of(graph);
    const Span span = heir ? instance_declared_at(c, InstanceId{raw(*heir)}) : Span();
    const std::string now = heir ? c.now.name_of(*heir) : "new_name";
    c.report(Rule::LostPlace, span,
             fmt::format("the graph `{}` is gone, with every place that a save may stand at in it", name))
        .with_help(span.exists() && sources[span.file].language == Language::Plot
                       ? fmt::format("if this is it, give the file its old name again: {}.plot", name)
                       : fmt::format("if {}, start its file with `dialogue {} #was:{}`",
                                     heir ? "this is it" : "it was renamed", now, name));
}

void compare_graphs(Comparison& c, const Sources& sources) {
    std::vector<bool> is_known(c.now.graphs.size());
    for (const GraphId graph : c.old.graphs.ids()) {
        const std::optional<InstanceId> found = c.finder.instance(c.old.name_of(graph));
        c.graphs.add(found ? c.now.instances[*found].graph : none<GraphId>);
        if (found) {
            is_known[raw(c.graphs[graph])] = true;
        }
    }
    Heirs<GraphId> heirs;
    for (const GraphId graph : c.now.graphs.ids()) {
        if (!is_known[raw(graph)]) {
            heirs.add(graph, c.now, c.now.graphs[graph].nodes);
        }
    }
    for (const GraphId graph : c.old.graphs.ids()) {
        if (const IdRange<NodeId> nodes = c.old.graphs[graph].nodes;
            c.graphs[graph] == none<GraphId> && !nodes.empty()) {
            report_lost_graph(c, sources, graph, heirs.guess(c.old, nodes));
        }
    }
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
            c.report(Rule::LostPlace, c.story.declared_at(Symbol::Is::Variable, raw(id)),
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
            c.report(Rule::LostPlace, instance_declared_at(c, *found),
                     fmt::format("`{}` was an instance of `{}`, and what saves hold about it fits no other graph",
                                 old.name, c.now.name_of(graph)))
                .with_help("keep the old instance as it was, and give this one another name");
            continue;
        }
        const auto heir = heirs.lower_bound(graph);
        const bool has_heir = heir != heirs.end() && heir->first == graph;
        c.report(Rule::LostPlace, instance_declared_at(c, has_heir ? heir->second : InstanceId{raw(graph)}),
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
        const std::optional<NodeId> taker = c.finder.node(renamed.graph, former);
        if (taker && is_known[raw(*taker)] && c.now.nodes[*taker].name == former) {
            c.report(Rule::LostValue, c.story.declared_at(*taker),
                     fmt::format("this would take the saved visits of the old `{}`, which is now `{}`", former,
                                 renamed.name))
                .with_note(c.story.declared_at(id), "it was renamed here")
                .with_help("give this one a name that no save holds");
        }
    }
}

void compare_nodes(Comparison& c) {
    std::vector<bool> is_known(c.now.nodes.size());
    for (const Node& node : c.old.nodes) {
        const GraphId graph = c.graphs[node.graph];
        const std::optional<NodeId> found = graph != none<GraphId> ? c.finder.node(graph, node.name) : std::nullopt;
        c.nodes.add(found.value_or(none<NodeId>));
        if (found) {
            is_known[raw(*found)] = true;
        }
    }
    std::map<GraphId, Heirs<NodeId>> heirs;
    for (const NodeId id : c.now.nodes.ids()) {
        if (!is_known[raw(id)]) {
            heirs[c.now.nodes[id].graph].add(id, c.now, {id, following(id)});
            check_reused_node_name(c, id, is_known);
        }
    }
    for (const NodeId id : c.old.nodes.ids()) {
        const Node& old = c.old.nodes[id];
        const GraphId graph = c.graphs[old.graph];
        if (graph == none<GraphId> || c.nodes[id] != none<NodeId>) {
            continue;
        }
        const std::optional<NodeId> heir = heirs[graph].guess(c.old, {id, following(id)});
        c.report(Rule::LostPlace, heir ? c.story.declared_at(*heir) : instance_declared_at(c, InstanceId{raw(graph)}),
                 fmt::format("the node `{}` is gone from `{}`, with its visits and every place in it", old.name,
                             c.now.name_of(graph)))
            .with_help(fmt::format("if {}, end its `==` line with `#was:{}`",
                                   heir ? "this is it" : "another node took its place", old.name));
    }
}

} // namespace

void check_compat(const Bundle& old, const Story& now, const Sources& sources, Diagnostics& diagnostics) {
    const auto first_script =
        std::ranges::find_if(sources.rows(), [](const SourceFile& file) { return file.language != Language::Other; });
    const Span anywhere(
        first_script == sources.rows().end() ? FileId{} : make_id<FileId>(first_script - sources.rows().begin()), {});
    Comparison comparison{old, now, now.bundle, SaveFinder(now.bundle), diagnostics, anywhere};
    compare_graphs(comparison, sources);
    compare_instances(comparison);
    compare_required_params(comparison);
    compare_nodes(comparison);
    compare_values(comparison);
    compare_steps(comparison);
}

} // namespace plotc
