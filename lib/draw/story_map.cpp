#include "draw/story_map.hpp"

#include "base/failure.hpp"
#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "plotc/interpreter.hpp"
#include "plotc/yarn.hpp"
#include "sema/literals.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {

/// How flow comes to a step from the top of its node: by any of these options, and past all of these guards.
struct StoryMap::Approach {
    static constexpr std::size_t most_options = 7;
    static constexpr std::size_t most_guards = 4;

    bool is_reached = false;
    std::vector<StepId> options;
    std::vector<std::pair<StepId, bool>> guards; ///< Each with whether it held.

    Approach past(StepId guard, bool held) const {
        Approach next = *this;
        // Only the last `[else]` of a chain is worth showing.
        if (!next.guards.empty() && (!next.guards.back().second || next.guards.size() == most_guards)) {
            next.guards.pop_back();
        }
        next.guards.emplace_back(guard, held);
        return next;
    }

    void join(const Approach& other) {
        if (!is_reached) {
            *this = other;
            is_reached = true;
            return;
        }
        guards.erase(std::ranges::mismatch(guards, other.guards).in1, guards.end());
        for (const StepId option : other.options) {
            if (options.size() < most_options && std::ranges::find(options, option) == options.end()) {
                options.push_back(option);
            }
        }
    }
};

StoryMap::StoryMap(const Story& story, const Sources& sources, std::span<const Finding> findings)
    : story_(story), bundle_(story.bundle), sources_(sources), findings_(findings), flow_(story),
      nodes_(bundle_.nodes.size()), instances_(bundle_.graphs.size()) {
    for (const InstanceId id : bundle_.instances.ids()) {
        if (const GraphId graph = bundle_.instances[id].graph; graph != none<GraphId>) {
            instances_[graph].push_back(id);
        }
    }
    for (const Entry& entry : bundle_.entries) {
        nodes_[entry.link.node].is_entry = true;
    }
    find_extents();
    for (const Finding& finding : findings) {
        if (const NodeId node = node_at(finding.diagnostic.span); node != none<NodeId>) {
            nodes_[node].findings.push_back(&finding);
        }
    }
    for (const NodeId node : bundle_.nodes.ids()) {
        find_ways(node);
    }
}

void StoryMap::find_extents() {
    for (const GraphId graph : bundle_.graphs.ids()) {
        for (const NodeId node : bundle_.graphs[graph].nodes) {
            const Span header = story_.declared_at(node);
            const FileId file = header.exists() ? header.file : story_.names.graphs[graph].file;
            const std::uint32_t begin =
                is_cutscene(graph) || !header.exists() ? 0 : sources_[file].line_at(header.begin).begin;
            nodes_[node].extent = {file, {begin, static_cast<std::uint32_t>(sources_[file].text.size())}};
            if (node != bundle_.graphs[graph].nodes.first && file_of(in_text_order_.back()) == file) {
                Span& before = nodes_[in_text_order_.back()].extent;
                before.end = std::max(begin, before.begin);
            }
            in_text_order_.push_back(node);
        }
    }
    std::ranges::sort(in_text_order_, {}, [&](NodeId node) { return extent_of(node); });
}

NodeId StoryMap::node_at(Span span) const {
    const auto after = std::ranges::upper_bound(in_text_order_, std::pair(span.file, span.begin), {}, [&](NodeId node) {
        return std::pair(extent_of(node).file, extent_of(node).begin);
    });
    return after != in_text_order_.begin() && extent_of(*(after - 1)).file == span.file ? *(after - 1) : none<NodeId>;
}

bool StoryMap::is_unreachable(NodeId node) const {
    return std::ranges::any_of(findings_in(node),
                               [](const Finding* found) { return found->diagnostic.rule == Rule::UnreachableNode; });
}

bool StoryMap::is_cutscene(GraphId graph) const {
    return sources_[story_.names.graphs[graph].file].language == Language::Plot;
}

std::string StoryMap::group_name(NodeId node) const {
    return bundle_.dialect_of(node).names_nodes_by_title ? std::string(file_stem(sources_[file_of(node)].path))
                                                         : bundle_.name_of(bundle_.nodes[node].graph);
}

IdRange<NodeId> StoryMap::nodes_beside(NodeId node) const {
    const IdRange<NodeId> all = bundle_.graphs[bundle_.nodes[node].graph].nodes;
    IdRange<NodeId> some{node, following(node)};
    while (some.first != all.first && file_of(NodeId{raw(some.first) - 1}) == file_of(node)) {
        some.first = NodeId{raw(some.first) - 1};
    }
    while (some.stop != all.stop && file_of(some.stop) == file_of(node)) {
        some.stop = following(some.stop);
    }
    return some;
}

std::string StoryMap::full_name(NodeId node) const {
    if (bundle_.dialect_of(node).names_nodes_by_title) {
        return bundle_.nodes[node].name;
    }
    const GraphId graph = bundle_.nodes[node].graph;
    return is_cutscene(graph) ? bundle_.name_of(graph) : bundle_.name_of(graph) + "." + bundle_.nodes[node].name;
}

std::string_view StoryMap::text_of(StepId step) const {
    const Span span = story_.steps[step].span;
    return sources_[span.file].view(span.slice());
}

std::string StoryMap::prose_of(StepId line, bool with_speaker) const {
    const std::string_view text = text_of(line);
    std::string prose =
        unescape(text.substr(with_speaker ? 0 : std::min<std::size_t>(story_.steps[line].words, text.size())), true);
    std::ranges::replace(prose, '\n', ' ');
    std::ranges::replace(prose, '\t', ' ');
    return prose;
}

std::string_view StoryMap::guard_of(StepId step) const {
    return trim(sources_[story_.steps[step].span.file].view(story_.steps[step].guard));
}

InstanceId StoryMap::own_instance(StepId step) const {
    return InstanceId{raw(bundle_.nodes[bundle_.node_of(step)].graph)};
}

bool StoryMap::may_skip(StepId group) const {
    return flow_[flow_.vertex_of(own_instance(group), group)].other != none<VertexId>;
}

std::string StoryMap::describe_member(StepId member) const {
    const Action action = bundle_.steps[member].action;
    std::string text(guard_of(member));
    const auto add = [&](std::string_view more) { text.append(text.empty() || more.empty() ? "" : " ").append(more); };
    StepId words = action == Action::Option ? member : none<StepId>;
    if (action == Action::LinkOption || action == Action::LinkChoice) {
        const std::optional<Link> target = story_.target_of(member, own_instance(member));
        const Opening opening = target && target->is_place() ? opening_of(bundle_, target->node) : Opening{};
        add(opening.guard == none<StepId> ? "" : guard_of(opening.guard));
        words = action == Action::LinkOption ? opening.line : words;
    }
    if (words != none<StepId>) {
        add(prose_of(words, false));
    } else if (const NodeId node = bundle_.node_of(member); conventions_of(bundle_, node).has_node_groups) {
        std::erase(text, '\r');
        std::ranges::replace(text, '\n', ' ');
        text = text.empty() || text.starts_with("<<") ? text : "when: " + text;
    } else if (action != Action::LinkOption && story_.steps[member].origin != StepSource::Origin::Unreadable) {
        add("(at random)");
    }
    return text;
}

/// Steps only lead down, so one pass carries every approach to its end.
void StoryMap::find_ways(NodeId node) {
    const IdRange<StepId> steps = bundle_.nodes[node].steps;
    std::vector<Approach> approaches(steps.size());
    const auto lead = [&](StepId to, const Approach& approach) {
        if (to != none<StepId>) {
            approaches[raw(to) - raw(steps.first)].join(approach);
        }
    };
    for (const StepId id : steps) {
        const Step& step = bundle_.steps[id];
        Approach here = std::move(approaches[raw(id) - raw(steps.first)]);
        if (step.action == Action::Branch) {
            lead(step.other, here.past(id, false));
            here = here.past(id, true);
        } else if (step.action == Action::Menu || step.action == Action::Select) {
            lead(may_skip(id) ? step.other : none<StepId>,
                 story_.steps[id].origin == StepSource::Origin::GroupWithElse ? here.past(id, false) : here);
        } else if (step.action == Action::Option || step.action == Action::LinkOption) {
            lead(step.other, here);
            // The one option that leads to this menu is a condition of it, as a guard is.
            here = here.options.size() == 1 ? here.past(here.options.front(), true) : here;
            here.options = {id};
        } else if (step.action == Action::Choice || step.action == Action::LinkChoice) {
            lead(step.other, here);
            here = here.past(id, true);
        }
        add_ways(node, id, here);
        lead(step.next, here);
    }
}

std::vector<std::string> StoryMap::describe_approach(const Approach& approach, bool with_options) const {
    std::vector<std::string> label;
    for (std::size_t i = 0; with_options && i < approach.options.size(); ++i) {
        const std::string bullet = approach.options.size() > 1 ? "• " : "";
        label.push_back(i + 1 < Approach::most_options ? bullet + describe_member(approach.options[i]) : "…");
    }
    std::ptrdiff_t before_options = 0;
    for (const auto& [guard, held] : approach.guards) {
        const bool is_branch = bundle_.steps[guard].action == Action::Branch;
        const bool is_before = with_options && guard < approach.options.front();
        label.insert(
            is_before ? label.begin() + before_options++ : label.end(),
            !held ? "[else]"
                  : (is_branch ? std::string(guard_of(guard))
                               : describe_member(guard) + (bundle_.steps[guard].action == Action::Option ? " ›" : "")));
    }
    return label;
}

void StoryMap::add_ways(NodeId node, StepId id, const Approach& approach) {
    const Step& step = bundle_.steps[id];
    const GraphId graph = bundle_.nodes[node].graph;
    std::set<NodeId> targets;
    const auto add = [&](Way::Kind kind, Link to, const std::string& name = "") {
        if (!targets.insert(to.node).second) {
            return;
        }
        const bool enters_instance = to.is_place() && to.instance != none<InstanceId> &&
                                     raw(to.instance) >= bundle_.graphs.size() && bundle_.nodes[to.node].graph != graph;
        Way way{id, kind, to.node, enters_instance ? bundle_.instances[to.instance].name : name};
        way.is_chosen = !approach.options.empty() && (kind == Way::Kind::Link || approach.options.size() == 1);
        way.label = describe_approach(approach, way.is_chosen);
        nodes_[node].ways.push_back(std::move(way));
    };
    const StepSource::Origin origin = story_.steps[id].origin;
    const Way::Kind kind = step.action == Action::Play ? Way::Kind::Play : Way::Kind::Link;
    const bool is_link = step.follows_link();
    if (step.action == Action::End || step.action == Action::Return) {
        if (origin != StepSource::Origin::NodeEnd || !approach.options.empty()) {
            add(kind, {none<InstanceId>, step.action == Action::End ? end_node : return_node});
        }
    } else if (step.action == Action::Command) {
        for (const Use& use : std::span(std::ranges::lower_bound(story_.uses, id, {}, &Use::step),
                                        std::ranges::upper_bound(story_.uses, id, {}, &Use::step))) {
            for (std::size_t i = 0;
                 use.kind == Kind::Link && use.parameter != Use::in_expression && i < instances_[graph].size(); ++i) {
                if (const std::optional<Value> value = story_.value_of(use, instances_[graph][i])) {
                    add(Way::Kind::HandedToGame, as<Link>(*value));
                }
            }
        }
    } else if (is_computed_link(bundle_, step)) {
        add(Way::Kind::Computed, {none<InstanceId>, return_node}, std::string(text_of(id)));
    } else if (is_link && step.operands != none<CodeId>) {
        const bool is_fixed = bundle_.code[step.operands].op == Op::Link;
        for (const InstanceId instance : std::span(instances_[graph]).first(is_fixed ? 1 : instances_[graph].size())) {
            if (const std::optional<Link> target = story_.target_of(id, instance)) {
                add(kind, *target);
            }
        }
    } else if (is_link && origin != StepSource::Origin::Unreadable) {
        const std::size_t colon = step.action == Action::Play ? text_of(id).find(':') : std::string_view::npos;
        add(kind, {}, std::string(trim(text_of(id).substr(colon == std::string_view::npos ? 0 : colon + 1))));
    }
}

Table<NodeId, bool> StoryMap::within(std::vector<NodeId> starts, std::uint64_t depth, bool whole_graphs) const {
    Table<NodeId, bool> reached(nodes_.size(), false);
    for (std::uint64_t distance = 0; distance <= depth && !starts.empty(); ++distance) {
        for (const NodeId start : std::exchange(starts, {})) {
            if (reached[start]) {
                continue;
            }
            for (const NodeId node : whole_graphs ? nodes_beside(start) : IdRange<NodeId>{start, following(start)}) {
                reached[node] = true;
                for (const Way& way : ways_from(node)) {
                    if (way.leads_to_node()) {
                        starts.push_back(way.to);
                    }
                }
            }
        }
    }
    return reached;
}

} // namespace plotc
