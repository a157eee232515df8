// Who may be on stage at the cursor.
//
// flow/stage.hpp knows this exactly, but only for whole lines, and it takes too long to run at each keystroke. Here the
// lines above are read from the buffer, and the rest of the story counts a node at a time: an actor may be on stage if
// a node that can have run before leaves it there.
#include "base/digraph.hpp"
#include "ide/offers.hpp"

namespace plotc::ide::typing {
namespace {

/// Whether the steps after the one that creates an actor run straight on to one that removes it.
bool is_soon_removed(const Story& story, std::size_t creation) {
    const Use& created = story.uses[creation];
    StepId step = created.step;
    for (std::size_t i = creation + 1; i < story.uses.size() && story.uses[i].step != none<StepId>; ++i) {
        const Use& use = story.uses[i];
        while (step < use.step) {
            const Action action = story.bundle.steps[step].action;
            if (action != Action::Line && action != Action::Command && action != Action::Set) {
                return false;
            }
            step = story.bundle.steps[step].next;
        }
        if (step == use.step && use.effect == ActorEffect::Removes && use.constant == created.constant) {
            return true;
        }
    }
    return false;
}

/// The nodes that may have run by the time that flow is in `own`, which has itself played `played`.
std::vector<bool> nodes_before(const Story& story, NodeId own, const std::vector<NodeId>& played) {
    const Bundle& bundle = story.bundle;
    std::vector<Digraph::Edge> forward;
    std::vector<Digraph::Edge> backward;
    std::vector<Digraph::Edge> plays;
    for (const NodeId node : bundle.nodes.ids()) {
        for (const StepId id : bundle.nodes[node].steps) {
            const Step& step = bundle.steps[id];
            if (!step.follows_link() || step.operands == none<CodeId>) {
                continue;
            }
            const Instruction& link = bundle.code[step.operands];
            if (link.op != Op::Link) {
                return std::vector<bool>(bundle.nodes.size(), true); // It is computed, and so may lead anywhere.
            }
            if (bundle.nodes.contains(NodeId{link.a})) {
                forward.push_back({raw(node), link.a});
                backward.push_back({link.a, raw(node)});
                if (step.action == Action::Play) {
                    plays.push_back(forward.back());
                }
            }
        }
    }
    const auto reached_from = [&](std::vector<std::uint32_t> waiting, const Digraph& links) {
        std::vector<bool> reached(bundle.nodes.size());
        while (!waiting.empty()) {
            const std::uint32_t node = waiting.back();
            waiting.pop_back();
            if (!reached[node]) {
                reached[node] = true;
                std::ranges::copy(links.successors(node), std::back_inserter(waiting));
            }
        }
        return reached;
    };
    std::vector<std::uint32_t> starts;
    for (const Digraph::Edge& edge : backward) {
        if (edge.from == raw(own)) {
            starts.push_back(edge.to);
        }
    }
    std::vector<bool> before = reached_from(std::exchange(starts, {}), Digraph(bundle.nodes.size(), backward));
    std::ranges::transform(played, std::back_inserter(starts), raw<NodeId>);
    for (const Digraph::Edge& edge : plays) {
        if (before[edge.from] && edge.to != raw(own)) {
            starts.push_back(edge.to);
        }
    }
    const std::vector<bool> aside = reached_from(std::move(starts), Digraph(bundle.nodes.size(), forward));
    for (std::size_t node = 0; node < before.size(); ++node) {
        before[node] = before[node] || aside[node];
    }
    return before;
}

struct LinesAbove {
    std::vector<std::string_view> on; ///< The latest first.
    NameSet settled;                  ///< Those, and the ones that have surely left.
    std::vector<NodeId> played;
};

/// Upwards from the cursor, so that the first word on an actor is the one that holds.
LinesAbove read_lines_above(const Surroundings& around) {
    LinesAbove found;
    std::size_t depth = indentation_of(around.before).size();
    for (std::string_view rest = around.is_yarn() ? "" : around.above; !rest.empty();) {
        const std::string_view line = pop_last_line(rest);
        std::string_view text = content_of(line);
        const std::size_t start = around.section == Section::Cutscene ? 0 : text.find('@') + 1;
        const bool always_runs = indentation_of(line).size() <= depth && start <= 1;
        depth = text.empty() ? depth : std::min(depth, indentation_of(line).size());
        const std::string_view name = take_while(text.substr(start), is_name_part);
        const CommandId* id =
            start > 0 || around.section == Section::Cutscene ? around.names.commands.find(name) : nullptr;
        if (id == nullptr || text.find(':', start) == std::string_view::npos) {
            continue;
        }
        text.remove_prefix(text.find(':', start) + 1);
        for (const Parameter& parameter : around.bundle.commands[*id].parameters) {
            std::string_view argument =
                trim(text.substr(0, std::min({text.find(','), text.find(" #"), text.find(" //")})));
            text.remove_prefix(text.find(',') == std::string_view::npos ? text.size() : text.find(',') + 1);
            argument =
                argument.size() > 1 && argument.starts_with('"') ? argument.substr(1, argument.size() - 2) : argument;
            if (const NodeId node =
                    name == "Play" ? around.find_node(take_while(argument, is_link_part)) : none<NodeId>;
                node != none<NodeId>) {
                found.played.push_back(node);
            } else if (parameter.effect == ActorEffect::Creates && !argument.starts_with('{') &&
                       found.settled.add(argument).second) {
                found.on.push_back(argument);
            } else if (parameter.effect == ActorEffect::Removes && always_runs && found.played.empty()) {
                found.settled.add(argument);
            }
        }
    }
    return found;
}

NodeId own_node(const Surroundings& around) {
    if (around.graph == none<GraphId>) {
        return none<NodeId>;
    }
    const NodeId* node = around.names.graphs[around.graph].nodes.find(
        around.section == Section::Cutscene ? "start" : name_in_header(around.heading));
    return node != nullptr ? *node : none<NodeId>;
}

} // namespace

void offer_actors(const Offering& offering) {
    const Surroundings& around = offering.around;
    const Story& story = around.story;
    if (offering.reading.effect == ActorEffect::Creates) {
        return;
    }
    const LinesAbove above = read_lines_above(around);
    for (const std::string_view name : above.on) {
        offering.offers.add(
            name, 0, [&offering, name] { return constant_item(offering, name, Offered::Actor, "created above"); });
    }
    for (std::uint32_t i = 0; i < around.bundle.actors.size(); ++i) {
        if (const std::string& name = around.bundle.actors[i]; !above.settled.contains(name)) {
            offering.offers.add(name, 1, [&offering, &name, i] {
                Description description = describe(offering.around.compilation, {Symbol::Is::Actor, i});
                CompletionItem item = constant_item(offering, name, Offered::Actor, std::move(description.signature));
                item.comment = std::move(description.comment);
                return item;
            });
        }
    }
    // A declaration, a test and a node that was not compiled stand nowhere in the flow, so any actor may be meant.
    const NodeId own = own_node(around);
    std::optional<std::vector<bool>> before;
    NameSet offered;
    for (std::size_t i = 0; i < story.uses.size() && story.uses[i].step != none<StepId>; ++i) {
        const Use& use = story.uses[i];
        const auto* name = use.effect == ActorEffect::Creates ? std::get_if<std::string>(&use.constant) : nullptr;
        if (name == nullptr || offered.contains(*name) || above.settled.contains(*name) ||
            !offering.offers.fits(*name) || (own != none<NodeId> && is_soon_removed(story, i))) {
            continue;
        }
        if (!before && own != none<NodeId>) {
            before = nodes_before(story, own, above.played);
        }
        if (const NodeId node = around.bundle.node_of(use.step); !before || (*before)[raw(node)]) {
            offered.add(*name);
            offering.offers.add(*name, 2, [&offering, name, node] {
                return constant_item(offering, *name, Offered::Actor,
                                     "created in " + offering.around.bundle.spell(Link{none<InstanceId>, node}));
            });
        }
    }
}

} // namespace plotc::ide::typing
