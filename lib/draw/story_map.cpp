#include "draw/story_map.hpp"

#include "base/failure.hpp"
#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "plotc/yarn.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {

/// How flow comes to a step from the top of its node: by any of these options, and past all of these guards.
struct StoryMap::Approach {
    static constexpr std::size_t most_options = 7;
    static constexpr std::size_t most_guards = 4;

    static constexpr std::size_t most_kinds = 4;

    std::vector<StepId> options;
    std::vector<std::pair<StepId, bool>> guards; ///< Each with whether it held.
    /// Approaches share an arrow only if they agree on this: the last `[if]` that was met before their options.
    std::pair<StepId, bool> menu_guard{none<StepId>, false};

    Approach past(StepId guard, bool held) const {
        Approach next = *this;
        // Only the last `[else]` of a chain is worth showing.
        if (!next.guards.empty() && (!next.guards.back().second || next.guards.size() == most_guards)) {
            next.guards.pop_back();
        }
        next.guards.emplace_back(guard, held);
        return next;
    }

    /// Adds this to the approaches of one step.
    void add_to(std::vector<Approach>& all) const {
        const auto alike = std::ranges::find_if(all, [&](const Approach& other) {
            return other.options.empty() == options.empty() && other.menu_guard == menu_guard;
        });
        // However many there are, a way that the player does not choose never shares an arrow with one that they do.
        const auto nearest = std::find_if(
            all.rbegin(), all.rend(), [&](const Approach& other) { return other.options.empty() == options.empty(); });
        if (alike != all.end() || (all.size() >= most_kinds && nearest != all.rend())) {
            (alike != all.end() ? *alike : *nearest).join(*this);
        } else {
            all.push_back(*this);
        }
    }

    void join(const Approach& other) {
        guards.erase(std::ranges::mismatch(guards, other.guards).in1, guards.end());
        for (const StepId option : other.options) {
            if (options.size() < most_options && std::ranges::find(options, option) == options.end()) {
                options.push_back(option);
            }
        }
    }
};

StoryMap::StoryMap(const Story& story, const Sources& sources, std::span<const Finding> findings, Labels labels)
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
        } else {
            Severity& worst = trouble_outside_[finding.diagnostic.span.file];
            worst = std::max(worst, finding.severity);
        }
    }
    for (const NodeId node : bundle_.nodes.ids()) {
        if (labels == Labels::Written) {
            find_ways(node);
            continue;
        }
        for (const StepId id : bundle_.nodes[node].steps) {
            const Step& step = bundle_.steps[id];
            if (step.action != Action::Line && story_.steps[id].origin != StepSource::Origin::NodeEnd) {
                add_ways(node, id, {}, false);
            }
        }
    }
}

Severity StoryMap::trouble_outside_nodes(FileId file) const {
    const auto found = trouble_outside_.find(file);
    return found == trouble_outside_.end() ? Severity::Off : found->second;
}

bool StoryMap::reaches_end(NodeId node) const {
    const IdRange<StepId> steps = bundle_.nodes[node].steps;
    std::vector<bool> reached(steps.size());
    const auto lead = [&](StepId to) {
        if (to != none<StepId>) {
            reached[raw(to) - raw(steps.first)] = true;
        }
    };
    lead(steps.first);
    for (const StepId id : steps) {
        const Step& step = bundle_.steps[id];
        if (!reached[raw(id) - raw(steps.first)]) {
            continue;
        }
        if (story_.steps[id].origin == StepSource::Origin::NodeEnd) {
            return true;
        }
        lead(step.next);
        lead((step.action != Action::Menu && step.action != Action::Select) || may_skip(id) ? step.other
                                                                                            : none<StepId>);
    }
    return false;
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

InstanceId StoryMap::own_instance(StepId step) const {
    return InstanceId{raw(bundle_.nodes[bundle_.node_of(step)].graph)};
}

bool StoryMap::may_skip(StepId group) const {
    return flow_[flow_.vertex_of(own_instance(group), group)].other != none<VertexId>;
}

/// Steps only lead down, so one pass carries every approach to its end.
void StoryMap::find_ways(NodeId node) {
    const IdRange<StepId> steps = bundle_.nodes[node].steps;
    std::vector<std::vector<Approach>> approaches(steps.size());
    const auto lead = [&](StepId to, const Approach& approach) {
        if (to != none<StepId>) {
            approach.add_to(approaches[raw(to) - raw(steps.first)]);
        }
    };
    for (const StepId id : steps) {
        const Step& step = bundle_.steps[id];
        if (step.order() != Order::Random) {
            note_turns(id);
        }
        std::vector<Approach> all = std::move(approaches[raw(id) - raw(steps.first)]);
        all.resize(std::max<std::size_t>(all.size(), 1));
        for (const Approach& here : all) {
            if ((step.action == Action::Menu || step.action == Action::Select) && may_skip(id)) {
                lead(step.other,
                     story_.steps[id].origin == StepSource::Origin::GroupWithElse ? here.past(id, false) : here);
            }
        }
        if (step.action == Action::Menu) {
            // Past a menu, its options tell the ways apart, and not how each came to it.
            for (; all.size() > 1; all.pop_back()) {
                all.front().join(all.back());
            }
        }
        // The end of a node is worth an arrow only where an option leads to it; and then so is a way past that option.
        const bool has_arrow = story_.steps[id].origin != StepSource::Origin::NodeEnd ||
                               std::ranges::any_of(all, [](const Approach& each) { return !each.options.empty(); });
        for (Approach& here : all) {
            if (step.action == Action::Branch) {
                lead(step.other, here.past(id, false));
                here = here.past(id, true);
            } else if (step.action == Action::Option || step.action == Action::LinkOption) {
                lead(step.other, here);
                if (!here.guards.empty() && bundle_.steps[here.guards.back().first].action == Action::Branch) {
                    here.menu_guard = here.guards.back();
                }
                // The one option that leads to this menu is a condition of it, as a guard is.
                here = here.options.size() == 1 ? here.past(here.options.front(), true) : here;
                here.options = {id};
            } else if (step.action == Action::Choice || step.action == Action::LinkChoice) {
                lead(step.other, here);
                here = here.past(id, true);
            }
            if (has_arrow) {
                add_ways(node, id, here, &here != all.data());
            }
            lead(step.next, here);
        }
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

/// The links among a step's arguments; and, for a link through a parameter, that parameter's default.
std::vector<Link> StoryMap::links_handed_on(StepId id, GraphId graph) const {
    std::vector<Link> links;
    for (const Use& use : std::span(std::ranges::lower_bound(story_.uses, id, {}, &Use::step),
                                    std::ranges::upper_bound(story_.uses, id, {}, &Use::step))) {
        for (std::size_t i = 0;
             use.kind == Kind::Link && use.parameter != Use::in_expression && i < instances_[graph].size(); ++i) {
            if (const std::optional<Value> value = story_.value_of(use, instances_[graph][i])) {
                links.push_back(as<Link>(*value));
            }
        }
    }
    const Step& step = bundle_.steps[id];
    if (step.follows_link() && step.operands != none<CodeId> && bundle_.code[step.operands].op == Op::Argument) {
        const CodeId usual = bundle_.parameters[ParameterId{bundle_.code[step.operands].a}].value;
        if (usual != none<CodeId> && bundle_.code[usual].op == Op::Link) {
            links.push_back({InstanceId{bundle_.code[usual].b}, NodeId{bundle_.code[usual].a}});
        }
    }
    return links;
}

void StoryMap::add_ways(NodeId node, StepId id, const Approach& approach, bool is_further) {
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
        way.is_further = is_further;
        way.label = describe_approach(approach, way.is_chosen);
        nodes_[node].ways.push_back(std::move(way));
    };
    const StepSource::Origin origin = story_.steps[id].origin;
    const Way::Kind kind = step.action == Action::Play ? Way::Kind::Play : Way::Kind::Link;
    const bool is_link = step.follows_link();
    if (step.action == Action::End || step.action == Action::Return) {
        add(kind, {none<InstanceId>, step.action == Action::End ? end_node : return_node});
    } else if (step.action == Action::Command) {
        for (const Link link : links_handed_on(id, graph)) {
            add(Way::Kind::HandedToGame, link);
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
    for (const Link link : is_link ? links_handed_on(id, graph) : std::vector<Link>()) {
        add(Way::Kind::HandedToNode, link);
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
