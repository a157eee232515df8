// Every way that flow can go, with guards not evaluated: the graph that "on every path" is about.
//
// A graph has one vertex for each step. Instances that agree on their links and actors share those vertices, and
// each other kind of instance gets one more copy, so ten thousand chests are analysed once.
#pragma once

#include "base/digraph.hpp"
#include "sema/story.hpp"

namespace plotc {

enum class VertexId : std::uint32_t {};

struct Vertex {
    StepId step{};
    VertexId next = none<VertexId>;
    VertexId other = none<VertexId>; ///< The other arm, the next option, or where a call goes.
    bool is_call = false;            ///< Flow reaches `next` only by returning from `other`.
    bool ends_calls = false;         ///< A jump in Yarn: what would return after it ends the run instead.
    bool gives_event = false;
    bool returns = false; ///< A dangling link does this and `ends` too, so that nothing else is blamed on it.
    bool ends = false;
};

/// What can happen from a vertex on, before its own Play is over.
struct Prospects {
    bool can_return = false;
    bool can_end = false;
    bool can_give_event = false;

    bool is_stuck() const { return !can_return && !can_end; }
    bool operator==(const Prospects&) const = default;
};

class FlowGraph {
  public:
    explicit FlowGraph(const Story& story);

    const Table<VertexId, Vertex>& vertices() const { return vertices_; }
    const Vertex& operator[](VertexId id) const { return vertices_[id]; }
    Prospects prospects(VertexId id) const { return prospects_[id]; }
    std::span<const std::uint32_t> predecessors(VertexId id) const { return predecessors_->successors(raw(id)); }

    VertexId vertex_of(InstanceId instance, StepId step) const { return VertexId{raw(step) + offsets_[instance]}; }
    VertexId entry_of(Link link) const { return vertex_of(link.instance, story_.bundle.nodes[link.node].steps.first); }
    /// One of the instances that share this vertex.
    InstanceId instance_of(VertexId id) const;
    /// The instance with which the copies pass their limit, if any. Then there are no copies, and paths may be wrong.
    InstanceId first_past_limit() const { return first_past_limit_; }

    /// `next`, unless it lies past a call that never returns.
    VertexId onward(VertexId id) const {
        const Vertex& vertex = vertices_[id];
        return vertex.is_call && !prospects_[vertex.other].can_return ? none<VertexId> : vertex.next;
    }

    Table<VertexId, bool> reach(std::vector<VertexId> from) const;

  private:
    struct Copy {
        VertexId first;
        InstanceId instance;
    };

    void lay_out();
    Vertex connect(InstanceId instance, StepId id) const;
    void connect_link(Vertex& vertex, InstanceId instance, Action action) const;
    bool always_offers(InstanceId instance, StepId first) const;
    void find_prospects();

    const Story& story_;
    Table<InstanceId, std::uint32_t> offsets_; ///< From a step to its vertex.
    std::vector<Copy> copies_;
    InstanceId first_past_limit_ = none<InstanceId>;
    Table<VertexId, Vertex> vertices_;
    std::optional<Digraph> predecessors_;
    Table<VertexId, Prospects> prospects_;
};

} // namespace plotc
