#include "flow/flow_graph.hpp"

#include "plotc/interpreter.hpp"

#include <fmt/core.h>
#include <unordered_map>

namespace plotc {
namespace {

IdRange<StepId> steps_of(const Bundle& bundle, GraphId graph) {
    const IdRange<NodeId> nodes = graph == none<GraphId> ? IdRange<NodeId>() : bundle.graphs[graph].nodes;
    return nodes.empty() ? IdRange<StepId>()
                         : IdRange<StepId>{bundle.nodes[nodes.first].steps.first,
                                           bundle.nodes[NodeId{raw(nodes.stop) - 1}].steps.stop};
}

/// The overrides that flow depends on, spelt out so that equal ones give equal text.
std::string flow_overrides(const Bundle& bundle, const Instance& instance) {
    std::string key;
    for (const Override& changed : instance.overrides) {
        const Kind kind =
            changed.step == none<StepId>
                ? bundle.variables[VariableId{changed.target}].type.kind
                : bundle.commands[bundle.steps[changed.step].command()].parameters[changed.target].type.kind;
        if (kind == Kind::Link || kind == Kind::Actor) {
            const Instruction value = changed.value == none<CodeId> ? Instruction{} : bundle.code[changed.value];
            key += fmt::format("{} {} {} {} {}\n", raw(changed.step), changed.target, raw(value.op), value.b,
                               value.op == Op::String ? bundle.strings[StringId{value.a}] : std::to_string(value.a));
        }
    }
    return key;
}

} // namespace

FlowGraph::FlowGraph(const Story& story) : story_(story), offsets_(story.bundle.instances.size(), 0) {
    lay_out();
    for (const Copy& copy : copies_) {
        for (const StepId id : steps_of(story.bundle, story.bundle.instances[copy.instance].graph)) {
            vertices_.add(connect(copy.instance, id));
        }
    }
    find_prospects();
}

void FlowGraph::lay_out() {
    const Bundle& bundle = story_.bundle;
    std::unordered_map<std::string, std::uint32_t> known;
    constexpr std::size_t most_copied_steps = 10'000'000;
    VertexId next{};
    for (const InstanceId id : bundle.instances.ids()) {
        const Instance& instance = bundle.instances[id];
        const IdRange<StepId> steps = steps_of(bundle, instance.graph);
        const std::string key = flow_overrides(bundle, instance);
        bool is_new = raw(id) == raw(instance.graph);
        if (!key.empty()) {
            const auto [kept_at, added] =
                known.emplace(key + std::to_string(raw(instance.graph)), raw(next) - raw(steps.first));
            offsets_[id] = kept_at->second;
            is_new = added;
        }
        if (is_new && !steps.empty()) {
            copies_.push_back({next, id});
            next = following(next, steps.size());
        }
        if (raw(next) > bundle.steps.size() + most_copied_steps) {
            first_past_limit_ = id;
            std::ranges::fill(offsets_, 0U);
            std::erase_if(copies_, [&](const Copy& copy) { return raw(copy.instance) >= bundle.graphs.size(); });
            return;
        }
    }
    vertices_.rows().reserve(raw(next));
}

InstanceId FlowGraph::instance_of(VertexId id) const {
    return (std::ranges::upper_bound(copies_, id, {}, &Copy::first) - 1)->instance;
}

bool FlowGraph::always_offers(InstanceId instance, StepId first) const {
    const Bundle& bundle = story_.bundle;
    for (StepId id = first; id != none<StepId>; id = bundle.steps[id].other) {
        const Step& member = bundle.steps[id];
        const bool is_link = member.action == Action::LinkOption || member.action == Action::LinkChoice;
        const std::optional<Link> target = is_link ? story_.target_of(id, instance) : std::nullopt;
        const bool borrows_guard =
            target && target->is_place() && opening_of(bundle, target->node).guard != none<StepId>;
        if (!member.is_guarded() && !borrows_guard && (target || !is_link) &&
            story_.steps[id].origin != StepSource::Origin::Unreadable) {
            return true;
        }
    }
    return false;
}

void FlowGraph::connect_link(Vertex& vertex, InstanceId instance, Action action) const {
    const std::optional<Link> target = story_.target_of(vertex.step, instance);
    if (!target) {
        vertex.ends = vertex.gives_event = true;
        vertex.returns = action != Action::Play;
    } else if (target->node == end_node) {
        vertex.ends = true;
        vertex.next = none<VertexId>;
    } else if (target->node == return_node) {
        vertex.returns = action != Action::Play;
    } else if (action == Action::Play) {
        vertex.is_call = true;
        vertex.other = entry_of(*target);
    } else {
        const Opening opening = action == Action::Jump ? Opening{} : opening_of(story_.bundle, target->node);
        const StepId borrowed =
            action == Action::LinkOption && opening.line != none<StepId> ? opening.line : opening.guard;
        vertex.next = borrowed == none<StepId> ? entry_of(*target)
                                               : vertex_of(target->instance, story_.bundle.steps[borrowed].next);
    }
}

Vertex FlowGraph::connect(InstanceId instance, StepId id) const {
    const Step& step = story_.bundle.steps[id];
    const auto local = [&](StepId to) { return to == none<StepId> ? none<VertexId> : vertex_of(instance, to); };
    Vertex vertex{id, local(step.next), local(step.other)};
    switch (step.action) {
    case Action::Line:
    case Action::Command:
    case Action::Option: vertex.gives_event = true; break;
    case Action::Menu:
    case Action::Select:
        if (story_.steps[id].origin != StepSource::Origin::GroupWithElse && always_offers(instance, step.next)) {
            vertex.other = none<VertexId>;
        }
        break;
    case Action::LinkOption: vertex.gives_event = true; [[fallthrough]];
    case Action::LinkChoice:
    case Action::Jump:
    case Action::Play: connect_link(vertex, instance, step.action); break;
    case Action::Return: vertex.returns = true; break;
    case Action::End: vertex.ends = true; break;
    case Action::Set:
    case Action::Branch:
    case Action::Choice:
    case Action::Call: break;
    }
    if (step.action == Action::Jump &&
        story_.bundle.dialect_of(story_.bundle.instances[instance].graph).jump_ends_plays &&
        vertex.next != none<VertexId>) {
        vertex.ends_calls = true;
    }
    return vertex;
}

void FlowGraph::find_prospects() {
    predecessors_.emplace(Digraph::from_listing(vertices_.size(), [&](auto add_edge) {
        for (const VertexId id : vertices_.ids()) {
            if (vertices_[id].next != none<VertexId>) {
                add_edge(raw(vertices_[id].next), raw(id));
            }
            if (vertices_[id].other != none<VertexId>) {
                add_edge(raw(vertices_[id].other), raw(id));
            }
        }
    }));
    prospects_ = Table<VertexId, Prospects>(vertices_.size());
    const auto update = [&](VertexId id) {
        const Vertex& vertex = vertices_[id];
        Prospects found{vertex.returns, vertex.ends, vertex.gives_event};
        const auto take = [&](VertexId from, bool takes_return) {
            if (from != none<VertexId>) {
                found.can_return |= takes_return && prospects_[from].can_return;
                found.can_end |= prospects_[from].can_end;
                found.can_give_event |= prospects_[from].can_give_event;
            }
        };
        take(onward(id), !vertex.ends_calls);
        found.can_end |= vertex.ends_calls && prospects_[vertex.next].can_return;
        take(vertex.other, !vertex.is_call);
        return std::exchange(prospects_[id], found) != found;
    };
    // Most edges lead forward, so one backward sweep settles most vertices; only those already swept are queued.
    std::vector<VertexId> changed;
    for (auto swept = static_cast<std::uint32_t>(vertices_.size()); swept-- > 0;) {
        const std::span<const std::uint32_t> ways_in = predecessors(VertexId{swept}); // the latest first
        if (update(VertexId{swept}) && !ways_in.empty() && ways_in.front() >= swept) {
            changed.push_back(VertexId{swept});
        }
        while (!changed.empty()) {
            const VertexId id = changed.back();
            changed.pop_back();
            for (const std::uint32_t before : predecessors(id)) {
                if (before >= swept && update(VertexId{before})) {
                    changed.push_back(VertexId{before});
                }
            }
        }
    }
}

Table<VertexId, bool> FlowGraph::reach(std::vector<VertexId> from) const {
    Table<VertexId, bool> reached(vertices_.size(), false);
    while (!from.empty()) {
        VertexId id = from.back();
        from.pop_back();
        for (; id != none<VertexId> && !reached[id]; id = onward(id)) {
            reached[id] = true;
            if (vertices_[id].other != none<VertexId>) {
                from.push_back(vertices_[id].other);
            }
        }
    }
    return reached;
}

} // namespace plotc
