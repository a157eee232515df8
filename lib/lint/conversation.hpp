// The shape of a conversation, as far as taking turns depends on it: where its hubs are, and which lines get a reply.
#pragma once

#include "flow/flow_graph.hpp"

#include <cstdint>
#include <vector>

namespace plotc {

/// Whether the link at `id` goes to an earlier line of its own file.
bool leads_up_its_file(const Story& story, const FlowGraph& flow, VertexId id);

class Conversation {
  public:
    Conversation(const Story& story, const FlowGraph& flow);

    /// Whether `id` is in a node that its own menu leads back to. A node that only the menu of one other node leads to
    /// is a branch of that menu, and no hub; or else every scene of a story that returns to its start would be one.
    bool is_in_hub(VertexId id) const { return in_hub_[id]; }
    /// Whether someone else can speak after the line at `id`, before the next menu and before flow goes back to a hub.
    bool gets_reply(VertexId id) const;

  private:
    void find_hubs();
    void find_speakers_ahead();
    bool goes_back(VertexId id) const;
    Action action_at(VertexId id) const { return story_.bundle.steps[flow_[id].step].action; }

    const Story& story_;
    const FlowGraph& flow_;
    Components loops_;
    Table<VertexId, bool> in_hub_;
    std::vector<std::uint32_t> speakers_ahead_;
};

} // namespace plotc
