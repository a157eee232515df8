// loose-end: the one option of a menu that neither links nor says that the conversation ends.
#include "lint/lint.hpp"
#include "plotc/yarn.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

/// How flow can leave its node from a vertex on.
struct Exits {
    bool says_end = false;
    bool links = false;
    bool runs_off = false;
    bool runs_off_unasked = false; ///< With no further menu on the way, whose options are judged by themselves.

    void add(const Exits& more) {
        says_end |= more.says_end;
        links |= more.links;
        runs_off |= more.runs_off;
        runs_off_unasked |= more.runs_off_unasked;
    }
};

/// A line that has its own diagnostic may have been meant as the link.
bool is_doubtful(const LintContext& context, StepId id) {
    const StepSource& source = context.story.steps[id];
    const auto next = std::ranges::lower_bound(context.suspicious_text, Span{source.span.file, {source.span.begin, 0}});
    return source.origin == StepSource::Origin::Unreadable ||
           (next != context.suspicious_text.end() && next->file == source.span.file && next->begin < source.span.end);
}

/// Guards are not evaluated, and several in a row may cover every case. So when nothing is written for the case that
/// none holds, that case is taken not to arise.
bool skips_only_in_theory(const LintContext& context, VertexId id) {
    const FlowGraph& flow = context.flow;
    const auto action_at = [&](VertexId at) { return context.story.bundle.steps[flow[at].step].action; };
    if (context.story.steps[flow[flow[id].other].step].origin != StepSource::Origin::NodeEnd) {
        return false;
    }
    return action_at(id) != Action::Branch || std::ranges::any_of(flow.predecessors(id), [&](std::uint32_t before) {
               return action_at(VertexId{before}) == Action::Branch && flow[VertexId{before}].other == id;
           });
}

/// Within a node flow only goes down, so one sweep upwards is enough. An option's exits are those of its own block.
Table<VertexId, Exits> find_exits(const LintContext& context) {
    const FlowGraph& flow = context.flow;
    Table<VertexId, Exits> exits(flow.vertices().size());
    for (auto index = static_cast<std::uint32_t>(exits.size()); index-- > 0;) {
        const VertexId id{index};
        const Vertex& vertex = flow[id];
        const Step& step = context.story.bundle.steps[vertex.step];
        Exits& found = exits[id];
        if (context.story.steps[vertex.step].origin == StepSource::Origin::NodeEnd) {
            found.runs_off = found.runs_off_unasked = true;
        } else if (step.action == Action::End) {
            found.says_end = true;
        } else if (step.action == Action::Menu || step.action == Action::Select) {
            for (VertexId member = vertex.next; member != none<VertexId>; member = flow[member].other) {
                found.add(exits[member]);
            }
        } else if ((step.follows_link() && step.action != Action::Play) || flow.onward(id) == none<VertexId> ||
                   is_doubtful(context, vertex.step)) {
            found.links = true;
        } else {
            found = exits[vertex.next];
        }
        const bool forks =
            step.action == Action::Branch || step.action == Action::Menu || step.action == Action::Select;
        if (forks && vertex.other != none<VertexId> && !skips_only_in_theory(context, id)) {
            found.add(exits[vertex.other]);
        }
        found.runs_off_unasked &= step.action != Action::Menu;
    }
    return exits;
}

struct LooseEnd {
    StepId option = none<StepId>;
    StepId ending = none<StepId>; ///< Its neighbour that says `-> END`.
};

std::optional<LooseEnd> find_loose_end(const LintContext& context, const Table<VertexId, Exits>& exits, VertexId menu) {
    const FlowGraph& flow = context.flow;
    LooseEnd found;
    bool some_link = false; // or else the menu is a last choice, where running off is as good an ending as any
    const auto is_in_order = [&](VertexId member) {
        found.ending = exits[member].says_end ? flow[member].step : found.ending;
        some_link |= exits[member].links;
        return !exits[member].runs_off;
    };
    if (context.story.steps[flow[menu].step].origin == StepSource::Origin::GroupWithElse &&
        !is_in_order(flow[menu].other)) {
        return std::nullopt;
    }
    for (VertexId option = flow[menu].next; option != none<VertexId>; option = flow[option].other) {
        if (exits[option].runs_off_unasked && found.option == none<StepId>) {
            found.option = flow[option].step;
        } else if (!is_in_order(option)) {
            return std::nullopt;
        }
    }
    return some_link && found.option != none<StepId> && found.ending != none<StepId> ? std::optional(found)
                                                                                     : std::nullopt;
}

/// The steps that can run inside a Play, where the end of a node goes back to whoever played it.
Table<StepId, bool> find_played_steps(const LintContext& context) {
    const FlowGraph& flow = context.flow;
    const Bundle& bundle = context.story.bundle;
    std::vector<VertexId> pending;
    bool plays_any_title = false;
    for (const Vertex& vertex : flow.vertices()) {
        if (vertex.is_call) {
            pending.push_back(vertex.other);
        } else if (const Step& step = bundle.steps[vertex.step]; step.action == Action::Play) {
            plays_any_title |= step.operands != none<CodeId> && is_computed_link(bundle, step);
        }
    }
    for (const NodeId id : bundle.nodes.ids()) {
        if ((plays_any_title && conventions_of(bundle, id).has_computed_links) ||
            context.may_be_meant(bundle.nodes[id].name)) {
            pending.push_back(flow.entry_of({InstanceId{raw(bundle.nodes[id].graph)}, id}));
        }
    }
    // A node may play any link that it is given.
    for (const Use& use : plays_any_title ? std::span(context.story.uses) : std::span<const Use>()) {
        if (const Link* link = std::get_if<Link>(&use.constant);
            link != nullptr && link->is_place() && use.parameter == Use::given_to_node) {
            pending.push_back(flow.entry_of({InstanceId{raw(bundle.nodes[link->node].graph)}, link->node}));
        }
    }
    Table<VertexId, bool> passed(flow.vertices().size(), false);
    Table<StepId, bool> played(bundle.steps.size(), false);
    while (!pending.empty()) {
        const VertexId id = pending.back();
        pending.pop_back();
        if (id != none<VertexId> && !passed[id]) {
            passed[id] = played[flow[id].step] = true;
            pending.push_back(flow[id].ends_calls ? none<VertexId> : flow.onward(id));
            pending.push_back(flow[id].other);
        }
    }
    return played;
}

void check_loose_ends(const LintContext& context, Diagnostics& diagnostics) {
    const Story& story = context.story;
    const Bundle& bundle = story.bundle;
    const Table<VertexId, Exits> exits = find_exits(context);
    std::map<StepId, StepId> endings; // several kinds of instance may share an option
    for (const VertexId id : context.flow.vertices().ids()) {
        if (exits[id].says_end && exits[id].runs_off && bundle.steps[context.flow[id].step].action == Action::Menu) {
            if (const std::optional<LooseEnd> found = find_loose_end(context, exits, id)) {
                endings.emplace(found->option, found->ending);
            }
        }
    }
    if (endings.empty()) {
        return;
    }
    const Table<StepId, bool> played = find_played_steps(context);
    for (const auto& [option, ending] : endings) {
        if (played[option]) {
            continue;
        }
        const NodeId node = bundle.node_of(option);
        const std::string& name = bundle.nodes[node].name;
        const bool is_titled = bundle.dialect_of(node).names_nodes_by_title;
        const std::string_view end = is_titled ? "<<stop>>" : "-> END";
        report(diagnostics, Rule::LooseEnd, story.steps[option].span,
               fmt::format("after this option, flow can run off the end of `{}`, which ends the conversation", name))
            .with_note(story.steps[ending].span, fmt::format("this one says `{}`, and the others link", end))
            .with_help(
                fmt::format("end its lines with a link, such as `{}`; if the conversation should stop, write `{}`",
                            is_titled ? fmt::format("<<jump {}>>", name) : "-> " + name, end));
    }
}

} // namespace

const RuleInfo catalogue::LooseEnd{
    .name = "loose-end",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "An option whose link seems to be forgotten",
    .explanation =
        "One option of this menu says -> END and the others link, but this one runs off the end of its node, "
        "which ends the conversation too. Add the link, or -> END if that is meant. A node that can run "
        "inside a Play is spared, since its end goes back to whoever played it.",
    .bad = "== shop\n"
           "* Buy\n"
           "    -> shop\n"
           "* Ask about the war\n"
           "    It is going badly.\n"
           "* Leave\n"
           "    -> END\n",
    .good = "== shop\n"
            "* Buy\n"
            "    -> shop\n"
            "* Ask about the war\n"
            "    It is going badly.\n"
            "    -> shop\n"
            "* Leave\n"
            "    -> END\n",
    .check_flow = check_loose_ends,
};

} // namespace plotc
