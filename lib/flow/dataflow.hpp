// What holds at each vertex, over all paths from the entries, with no path enumerated.
//
// A Fact describes the effect of a set of paths: `a.then(b)` is one after the other, `a.join(b)` is either, and Fact{}
// is the empty path. Each played node is first summarised as the Fact from its start to its return, so that what one
// caller brings to it never leaks out to another.
#pragma once

#include "flow/flow_graph.hpp"

#include <queue>

namespace plotc {

template <class Fact> using Facts = Table<VertexId, std::optional<Fact>>;

namespace dataflow {

/// Takes vertices in the order of the script, or against it, which is nearly the order that facts travel in.
template <class Order> class Worklist {
  public:
    explicit Worklist(std::size_t size) : waiting_(size, false) {}

    void add(VertexId id) {
        if (!waiting_[id]) {
            waiting_[id] = true;
            queue_.push(id);
        }
    }

    std::optional<VertexId> take() {
        if (queue_.empty()) {
            return std::nullopt;
        }
        const VertexId id = queue_.top();
        queue_.pop();
        waiting_[id] = false;
        return id;
    }

  private:
    Table<VertexId, bool> waiting_;
    std::priority_queue<VertexId, std::vector<VertexId>, Order> queue_;
};

template <class Fact> bool merge(std::optional<Fact>& into, const Fact& more) {
    const Fact joined = into ? into->join(more) : more;
    return std::exchange(into, joined) != joined;
}

/// For each vertex that a Play can reach, the effect of the paths from it to its return.
template <class Fact, class EffectOf> Facts<Fact> summarise(const FlowGraph& flow, EffectOf effect_of) {
    std::vector<VertexId> played;
    for (const Vertex& vertex : flow.vertices()) {
        if (vertex.is_call) {
            played.push_back(vertex.other);
        }
    }
    Facts<Fact> summaries(played.empty() ? 0 : flow.vertices().size());
    const Table<VertexId, bool> matters = flow.reach(std::move(played));
    Worklist<std::less<>> work(matters.size());
    for (const VertexId id : matters.ids()) {
        if (matters[id] && flow[id].returns) {
            work.add(id);
        }
    }
    while (const std::optional<VertexId> id = work.take()) {
        const Vertex& vertex = flow[*id];
        const auto summary = [&](VertexId of) { return of == none<VertexId> ? std::nullopt : summaries[of]; };
        const std::optional<Fact> next = summary(vertex.next);
        const std::optional<Fact> other = summary(vertex.other);
        bool changed = vertex.returns && merge(summaries[*id], effect_of(*id));
        if (next && (other || !vertex.is_call)) {
            changed |= merge(summaries[*id], (vertex.is_call ? *other : effect_of(*id)).then(*next));
        }
        if (other && !vertex.is_call) {
            changed |= merge(summaries[*id], *other);
        }
        for (const std::uint32_t before : changed ? flow.predecessors(*id) : std::span<const std::uint32_t>()) {
            if (matters[VertexId{before}]) {
                work.add(VertexId{before});
            }
        }
    }
    return summaries;
}

} // namespace dataflow

/// For each vertex that an entry reaches, `start` and then the effect of the paths up to it.
template <class Fact, class EffectOf>
Facts<Fact> solve(const FlowGraph& flow, std::span<const VertexId> entries, const Fact& start, EffectOf effect_of) {
    const Facts<Fact> summaries = dataflow::summarise<Fact>(flow, effect_of);
    Facts<Fact> facts(flow.vertices().size());
    dataflow::Worklist<std::greater<>> work(facts.size());
    const auto pass = [&](VertexId to, const Fact& fact) {
        if (to != none<VertexId> && dataflow::merge(facts[to], fact)) {
            work.add(to);
        }
    };
    for (const VertexId entry : entries) {
        pass(entry, start);
    }
    while (const std::optional<VertexId> id = work.take()) {
        const Vertex& vertex = flow[*id];
        const Fact before = *facts[*id];
        pass(vertex.other, before);
        if (!vertex.is_call) {
            pass(vertex.next, before.then(effect_of(*id)));
        } else if (summaries[vertex.other]) {
            pass(vertex.next, before.then(*summaries[vertex.other]));
        }
    }
    return facts;
}

} // namespace plotc
