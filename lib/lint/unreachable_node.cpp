// unreachable-node. A node that a broken link was probably meant for is spared, with all that it leads to: the link
// is the one mistake.
#include "lint/lint.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::vector<VertexId> find_starts(const LintContext& context) {
    const Story& story = context.story;
    const Bundle& bundle = story.bundle;
    std::vector<VertexId> starts;
    const auto add = [&](Link link) {
        if (link.is_place()) {
            starts.push_back(context.flow.entry_of(
                {link.instance != none<InstanceId> ? link.instance : InstanceId{raw(bundle.nodes[link.node].graph)},
                 link.node}));
        }
    };
    for (const InstanceId id : bundle.instances.ids()) {
        const Instance& instance = bundle.instances[id];
        if (instance.graph != none<GraphId> && !bundle.graphs[instance.graph].nodes.empty() &&
            !bundle.dialect_of(instance.graph).names_nodes_by_title) {
            add({id, bundle.graphs[instance.graph].nodes.first});
        }
    }
    for (const NodeId id : bundle.nodes.ids()) {
        if (story.nodes[id].is_faulty || story.nodes[id].entry != NodeSource::Starts::Untagged ||
            context.may_be_meant(bundle.nodes[id].name)) {
            add({none<InstanceId>, id});
        }
    }
    std::ranges::for_each(bundle.entries, add, &Entry::link);
    std::ranges::for_each(story.likely_targets, add, &LikelyTarget::link);
    // The game may start a link that it is handed. Those in params and overrides count too, whoever uses them.
    for (const Use& use : story.uses) {
        if (const Link* link = std::get_if<Link>(&use.constant)) {
            add(*link);
        }
    }
    const auto add_value = [&](CodeId code) {
        if (code != none<CodeId> && bundle.code[code].op == Op::Link && bundle.code[following(code)].op == Op::Done) {
            add({InstanceId{bundle.code[code].b}, NodeId{bundle.code[code].a}});
        }
    };
    std::ranges::for_each(bundle.variables.rows(), add_value, &Variable::value);
    std::ranges::for_each(story.override_spans, add_value, &std::pair<CodeId, Span>::first);
    return starts;
}

/// Where nodes are known by title, a group is reported once, as its hub. And unless entries are listed, any node that
/// nothing leads to is an entry, so one is only cut off by code that has its own report.
bool is_explained(const Story& story, NodeId id) {
    return story.bundle.dialect_of(id).names_nodes_by_title &&
           (story.bundle.nodes[id].steps.size() <= 1 || story.nodes[id].is_in_group || !story.are_entries_listed);
}

void check_unreachable_nodes(const LintContext& context, Diagnostics& diagnostics) {
    const Bundle& bundle = context.story.bundle;
    const Table<VertexId, bool> reached = context.flow.reach(find_starts(context));
    Table<StepId, bool> step_reached(bundle.steps.size(), false);
    for (const VertexId id : reached.ids()) {
        if (reached[id]) {
            step_reached[context.flow[id].step] = true;
        }
    }
    for (const NodeId id : bundle.nodes.ids()) {
        const Node& node = bundle.nodes[id];
        // A linked option enters a node past its first line, so any of its steps counts.
        StepId step = node.steps.first;
        while (step != node.steps.stop && !step_reached[step]) {
            step = following(step);
        }
        if (step == node.steps.stop && !is_explained(context.story, id)) {
            report(diagnostics, Rule::UnreachableNode, context.story.declared_at(id),
                   fmt::format("no path leads to `{}`", node.name))
                .with_help(
                    fmt::format(fmt::runtime(conventions_of(bundle, id).words.help_for_unreachable_node), node.name));
        }
    }
}

} // namespace

const RuleInfo catalogue::UnreachableNode{
    .name = "unreachable-node",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A node that nothing leads to",
    .explanation = "No path from a file's first node or from an entry comes here. A node does not run on into the one "
                   "below it: link to it. If the game starts it, tag it #entry.",
    .bad = "== start\n"
           "A door.\n"
           "== attic\n"
           "Dust.\n",
    .good = "== start\n"
            "A door.\n"
            "-> attic\n"
            "== attic\n"
            "Dust.\n",
    .check_flow = check_unreachable_nodes,
};

} // namespace plotc
