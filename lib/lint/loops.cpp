// endless-loop and no-exit. Only the cycle that flow ends up in is reported, not the nodes that lead into it.
#include "lint/lint.hpp"

#include <fmt/core.h>
#include <map>
#include <set>

namespace plotc {
namespace {

struct Trap {
    std::set<NodeId> nodes;
    bool gives_event = false;
    bool has_menu = false;
    bool has_way_out = false; ///< A command at which the game may stop the conversation.

    bool only_repeats_its_lines() const { return gives_event && nodes.size() == 1 && !has_menu; }
};

/// Until plotc.toml lists the commands that can, any of a Yarn game's may.
bool may_stop_at(const Story& story, StepId id) {
    if (story.game.ends_dialogue || !conventions_of(story.bundle, id).game_may_end_runs) {
        return ends_dialogue(story, id);
    }
    return story.bundle.steps[id].action == Action::Call || game_command_at(story.bundle, id);
}

std::vector<Trap> find_traps(const Story& story, const FlowGraph& flow) {
    const Bundle& bundle = story.bundle;
    std::vector<Digraph::Edge> edges;
    for (const VertexId id : flow.vertices().ids()) {
        if (!flow.prospects(id).is_stuck()) {
            continue;
        }
        // A Play that comes back is stepped over; one that does not is where flow goes.
        const VertexId onward = flow.onward(id);
        for (const VertexId to :
             {onward, flow[id].is_call && onward != none<VertexId> ? none<VertexId> : flow[id].other}) {
            if (to != none<VertexId>) {
                edges.push_back({raw(id), raw(to)});
            }
        }
    }
    if (edges.empty()) {
        return {};
    }
    const Components components = find_components(Digraph(flow.vertices().size(), edges));
    std::vector<bool> is_trap = components.is_cycle;
    for (const Digraph::Edge& edge : edges) {
        if (components.of[edge.from] != components.of[edge.to]) {
            is_trap[components.of[edge.from]] = false;
        }
    }
    std::map<std::uint32_t, Trap> traps;
    for (const VertexId id : flow.vertices().ids()) {
        if (const std::uint32_t component = components.of[raw(id)]; is_trap[component]) {
            Trap& trap = traps[component];
            const Step& step = bundle.steps[flow[id].step];
            trap.nodes.insert(bundle.node_of(flow[id].step));
            trap.has_menu |= step.action == Action::Menu;
            trap.has_way_out |= may_stop_at(story, flow[id].step);
            trap.gives_event |=
                flow[id].gives_event || (flow[id].is_call && flow.prospects(flow[id].other).can_give_event);
        }
    }
    std::vector<Trap> found;
    found.reserve(traps.size());
    for (auto& [component, trap] : traps) {
        found.push_back(std::move(trap));
    }
    return found;
}

void check_loops(const LintContext& context, Diagnostics& diagnostics) {
    const Bundle& bundle = context.story.bundle;
    std::set<std::pair<NodeId, bool>> reported; // several kinds of instance may share a loop
    for (const Trap& trap : find_traps(context.story, context.flow)) {
        const NodeId first = *trap.nodes.begin();
        const Conventions& conventions = conventions_of(bundle, first);
        if ((trap.gives_event && trap.has_way_out) ||
            (conventions.game_may_end_runs && trap.only_repeats_its_lines()) ||
            !reported.emplace(first, trap.gives_event).second) {
            continue;
        }
        std::vector<std::string> names;
        for (const NodeId node : trap.nodes) {
            const bool is_here =
                bundle.nodes[node].graph == bundle.nodes[first].graph && context.story.declared_at(node).end != 0;
            names.push_back(is_here ? bundle.nodes[node].name : bundle.spell(Link{none<InstanceId>, node}));
        }
        const std::string loop = names.size() == 1 ? fmt::format("`{}` leads only back to itself", names.front())
                                                   : list_names(names) + " lead only to each other";
        if (trap.gives_event) {
            report(diagnostics, Rule::NoExit, context.story.declared_at(first),
                   loop + ", so the player can never leave")
                .with_help(std::string(conventions.words.help_for_no_exit));
        } else {
            report(diagnostics, Rule::EndlessLoop, context.story.declared_at(first),
                   loop + ", with nothing shown, so the game would freeze")
                .with_help("change one of the links, so that it leads somewhere else");
        }
    }
}

} // namespace

const RuleInfo catalogue::EndlessLoop{
    .name = "endless-loop",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A loop that shows nothing and never ends",
    .explanation =
        "These nodes lead only to each other, with no line, option or command between them, so the game would freeze.",
    .bad = "== a\n"
           "-> b\n"
           "== b\n"
           "-> a\n",
    .good = "== a\n"
            "-> b\n"
            "== b\n"
            "Here at last.\n",
    .check_flow = check_loops,
};

const RuleInfo catalogue::NoExit{
    .name = "no-exit",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A loop that the player can never leave",
    .explanation =
        "Every path from here comes back here, so the conversation cannot end. Add an option or a link that leaves.",
    .bad = "== ride\n"
           "Are we there yet?\n"
           "* No\n"
           "    -> ride\n",
    .good = "== ride\n"
            "Are we there yet?\n"
            "* No\n"
            "    -> ride\n"
            "* Yes\n",
    .check_flow = check_loops,
};

} // namespace plotc
