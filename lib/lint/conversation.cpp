#include "lint/conversation.hpp"

#include <utility>

namespace plotc {
namespace {

/// A set of which it only matters whether it has no member, one, or several. Each can grow only twice, so spreading
/// them over a graph takes linear time.
class SmallSets {
  public:
    static constexpr std::uint32_t empty = 0xFFFFFFFFU;
    static constexpr std::uint32_t several = empty - 1;

    explicit SmallSets(std::size_t size) : sets_(size, empty) {}

    void add(VertexId to, std::uint32_t members) {
        if (to == none<VertexId> || sets_[raw(to)] == members || sets_[raw(to)] == several) {
            return;
        }
        sets_[raw(to)] = sets_[raw(to)] == empty ? members : several;
        grown_.push_back(to);
    }

    /// Calls `pass_on(vertex, members)` for each set that has grown, until none does.
    template <class PassOn> std::vector<std::uint32_t> spread(PassOn pass_on) {
        while (!grown_.empty()) {
            const VertexId id = grown_.back();
            grown_.pop_back();
            pass_on(id, sets_[raw(id)]);
        }
        return std::move(sets_);
    }

  private:
    std::vector<std::uint32_t> sets_;
    std::vector<VertexId> grown_;
};

Components find_loops(const FlowGraph& flow) {
    return find_components(Digraph::from_listing(flow.vertices().size(), [&](auto add_edge) {
        for (const VertexId id : flow.vertices().ids()) {
            for (const VertexId to : {flow.onward(id), flow[id].other}) {
                if (to != none<VertexId>) {
                    add_edge(raw(id), raw(to));
                }
            }
        }
    }));
}

} // namespace

bool leads_up_its_file(const Story& story, const FlowGraph& flow, VertexId id) {
    const StepId link = flow[id].step;
    const StepId target = flow[flow[id].next].step;
    return target <= link && story.steps[target].span.file == story.steps[link].span.file;
}

Conversation::Conversation(const Story& story, const FlowGraph& flow)
    : story_(story), flow_(flow), loops_(find_loops(flow)), in_hub_(flow.vertices().size(), false) {
    find_hubs();
    find_speakers_ahead();
}

bool Conversation::gets_reply(VertexId id) const { return speakers_ahead_[raw(id)] == SmallSets::several; }

void Conversation::find_hubs() {
    const Bundle& bundle = story_.bundle;
    // For each vertex, the nodes whose menu can be the last that the player saw. A node is known by its first vertex.
    SmallSets last_menus(flow_.vertices().size());
    for (const Entry& entry : bundle.entries) {
        const NodeId node = entry.link.node;
        const InstanceId named = entry.link.instance;
        last_menus.add(
            flow_.entry_of({named != none<InstanceId> ? named : InstanceId{raw(bundle.nodes[node].graph)}, node}),
            SmallSets::several);
    }
    std::vector<IdRange<VertexId>> in_loops;
    for (VertexId first{}; raw(first) < flow_.vertices().size();) {
        const IdRange<VertexId> node{first,
                                     following(first, bundle.nodes[bundle.node_of(flow_[first].step)].steps.size())};
        bool is_in_loop = false;
        for (const VertexId id : node) {
            if (action_at(id) == Action::Menu) {
                last_menus.add(flow_[id].next, raw(first));
                last_menus.add(flow_[id].other, raw(first));
                is_in_loop = is_in_loop || loops_.is_cycle[loops_.of[raw(id)]];
            }
        }
        if (is_in_loop) {
            in_loops.push_back(node);
        }
        first = node.stop;
    }
    const std::vector<std::uint32_t> before = last_menus.spread([&](VertexId id, std::uint32_t menus) {
        if (action_at(id) != Action::Menu) {
            last_menus.add(flow_.onward(id), menus);
            last_menus.add(flow_[id].other, menus);
        }
    });
    for (const IdRange<VertexId>& node : in_loops) {
        const std::uint32_t menus = before[raw(node.first)];
        for (const VertexId id : node) {
            in_hub_[id] = menus == raw(node.first) || menus == SmallSets::several;
        }
    }
}

bool Conversation::goes_back(VertexId id) const {
    const VertexId target = flow_[id].next;
    return (action_at(id) == Action::Jump || action_at(id) == Action::LinkChoice) && target != none<VertexId> &&
           loops_.of[raw(id)] == loops_.of[raw(target)] && (in_hub_[target] || leads_up_its_file(story_, flow_, id));
}

void Conversation::find_speakers_ahead() {
    SmallSets speakers(flow_.vertices().size());
    for (const VertexId id : flow_.vertices().ids()) {
        if (const Step& step = story_.bundle.steps[flow_[id].step];
            step.action == Action::Line && step.speaker() != none<SpeakerId>) {
            speakers.add(id, raw(step.speaker()));
        }
    }
    speakers_ahead_ = speakers.spread([&](VertexId id, std::uint32_t ahead) {
        for (const std::uint32_t index : flow_.predecessors(id)) {
            const VertexId before{index};
            if (flow_[before].other == id ||
                (flow_.onward(before) == id && action_at(before) != Action::Menu && !goes_back(before))) {
                speakers.add(before, ahead);
            }
        }
    });
}

} // namespace plotc
