#include "verify/survey.hpp"

#include <deque>

namespace plotc::verify {
namespace {

constexpr std::int64_t most_faces_tried = 256;

/// Goes through every combination of decisions, as an odometer goes through numbers.
class Odometer final : public Decider {
  public:
    Odometer(const Model& model, const Candidates* candidates) : model_(model), candidates_(candidates) {}

    std::size_t pick(std::span<const std::uint32_t> open, bool /*is_entry*/) override { return digit(open.size()); }

    std::int32_t roll(std::int32_t low, std::int32_t high) override {
        const std::int64_t span = std::int64_t{high} - low;
        const std::int64_t gaps = std::min(span, most_faces_tried);
        is_exhaustive &= gaps == span;
        const auto index = static_cast<std::int64_t>(digit(static_cast<std::size_t>(gaps) + 1));
        return static_cast<std::int32_t>(low + (gaps == 0 ? 0 : span * index / gaps));
    }

    Value supply(const Input& input) override {
        const Type& type = type_of(model_, input);
        if (candidates_ != nullptr && type.kind == Kind::Set) {
            return candidates_->of(input).subset(type, [&] { return digit(2) == 1; });
        }
        if (candidates_ == nullptr || candidates_->of(input).numbers.empty()) {
            return zero_of(type);
        }
        const Candidates::List& list = candidates_->of(input);
        is_exhaustive &= list.is_all;
        return model_.slots.value_of(list.numbers[digit(list.numbers.size())], type);
    }

    bool breaks_in(Move::Is /*move*/, std::uint32_t /*steps*/) override { return digit(2) == 1; }

    bool has_decided() const { return used_ > 0; }

    /// False once it has been all the way round.
    bool turn() {
        used_ = 0;
        while (!wheels_.empty() && ++wheels_.back().first == wheels_.back().second) {
            wheels_.pop_back();
        }
        return !wheels_.empty();
    }

    void reset() {
        used_ = 0;
        wheels_.clear();
    }

    bool is_exhaustive = true;

  private:
    std::size_t digit(std::size_t count) {
        if (used_ == wheels_.size()) {
            wheels_.emplace_back(0, count);
        }
        return wheels_[used_++].first;
    }

    const Model& model_;
    const Candidates* candidates_;
    std::vector<std::pair<std::size_t, std::size_t>> wheels_;
    std::size_t used_ = 0;
};

/// Finds the ways on from a state.
class Surveyor {
  public:
    Surveyor(Inquiry& inquiry, const Candidates& candidates, bool one_run, std::uint64_t effort)
        : inquiry_(inquiry), model_(inquiry.model), candidates_(candidates), one_run_(one_run), effort_(effort),
          odometer_(model_, &candidates) {
        for (const SlotId id : model_.slots.ids()) {
            // The chart shows which nodes lie on the way to a state, without doubling the states for each.
            if (inquiry.matters[id] && model_.slots[id].is_stored() && model_.slots[id].is != Slot::Is::Reached) {
                kept_.push_back(id);
            }
        }
    }

    bool run(const Playthrough& start, std::vector<SpotId>& trapped, const ChartReader& read_chart) {
        visit(start, 0, 0);
        bool is_whole = true;
        for (; !queue_.empty() && is_whole; queue_.pop_front()) {
            is_whole = expand(queue_.front());
            bytes_ -= queue_.front().bytes();
            expanded_ += is_whole ? 1 : 0;
        }
        queue_.clear();
        if (odometer_.is_exhaustive) {
            find_traps(start, trapped);
        }
        if (odometer_.is_exhaustive && read_chart) {
            chart_.links = links_;
            chart_.expanded = expanded_;
            chart_.follow = [&](std::span<const std::size_t> links) { return follow(start, links); };
            read_chart(chart_);
        }
        return is_whole && odometer_.is_exhaustive;
    }

  private:
    struct Vertex {
        std::uint32_t parent;
        std::uint32_t way; ///< Which of the parent's ways on leads here.
        SpotId spot;
        NodeId node;
        std::size_t depth; ///< 0 between runs, and before a patch.
        bool may_end = false;
        std::vector<StepId> doubtful_commands; ///< On its ways on.
    };

    std::string key_of(const Playthrough& play) const {
        std::string key;
        const auto put = [&](auto value) { key.append(reinterpret_cast<const char*>(&value), sizeof value); };
        put(play.is_before_patch());
        put(play.has_strayed());
        put(play.state().stack.size());
        for (std::size_t index = 0; index < play.state().stack.size(); ++index) {
            put(play.state().stack[index]);
            put(play.binding_at(index));
        }
        for (const SlotId id : kept_) {
            if (const double number = play.read(id).value_or(0);
                candidates_.capped(id, number) != candidates_.capped(id, model_.slots[id].first)) {
                put(id);
                put(candidates_.capped(id, number));
            }
        }
        for (const auto& [input, value] : play.settled()) {
            put(none<SlotId>);
            put(input.id * 2 + (input.is_call ? 1 : 0));
            std::ranges::for_each(input.arguments, put);
            put(model_.slots.number_of(value));
        }
        return key;
    }

    std::uint32_t visit(Playthrough play, std::uint32_t parent, std::uint32_t way) {
        const auto [vertex, is_new] = known_.emplace(key_of(play), static_cast<std::uint32_t>(vertices_.size()));
        if (is_new) {
            const std::vector<Frame>& stack = play.state().stack;
            vertices_.push_back({parent, way, play.spot(), stack.empty() ? none<NodeId> : stack.back().node,
                                 play.is_before_patch() ? 0 : stack.size()});
            chart_.places.push_back(play.place());
            chart_.has_strayed.push_back(play.has_strayed());
            bytes_ += vertex->first.size() + play.bytes() + 300;
            queue_.push_back(std::move(play));
        }
        return vertex->second;
    }

    /// Runs up to the next decision, menu, link or end, and notes in `vertex` how the game might have left on the way.
    void move_on(Playthrough& play, Vertex* vertex = nullptr) {
        for (bool goes_on = true; goes_on;) {
            const Frame from = play.state().stack.empty() ? Frame{} : play.state().stack.back();
            const Turn turn = play.advance(odometer_);
            const std::vector<Frame>& stack = play.state().stack;
            inquiry_.note(play, turn);
            if (vertex != nullptr) {
                vertex->may_end |= turn.may_end;
                if (turn.doubtful_command != none<StepId>) {
                    vertex->doubtful_commands.push_back(turn.doubtful_command);
                }
            }
            goes_on = !odometer_.has_decided() && !stack.empty() && stack.back().node == from.node &&
                      stack.back().step == play.bundle().steps[from.step].next &&
                      play.bundle().steps[stack.back().step].action != Action::Menu;
        }
    }

    bool expand(const Playthrough& from) {
        if (from.is_over() || (one_run_ && from.state().stack.empty())) {
            return true;
        }
        // A state of a large story takes longer to copy and to look up.
        const std::uint64_t cost = 1 + (kept_.size() + from.state().stack.size()) / 64;
        std::uint32_t way = 0;
        do {
            if (effort_ < cost || bytes_ + model_.slots.pooled_bytes() > most_search_bytes || !inquiry_.spend()) {
                return false;
            }
            effort_ -= cost;
            Playthrough play = from;
            move_on(play, &vertices_[expanded_]);
            links_.push_back({expanded_, visit(std::move(play), expanded_, way++)});
        } while (odometer_.turn());
        return true;
    }

    Playthrough follow(const Playthrough& start, std::span<const std::size_t> links) {
        std::vector<std::uint32_t> ways;
        for (const std::size_t link : links) {
            const auto first = std::ranges::lower_bound(links_, links_[link].from, {}, &Digraph::Edge::from);
            ways.push_back(static_cast<std::uint32_t>(link) - static_cast<std::uint32_t>(first - links_.begin()));
        }
        return take_ways(start, ways);
    }

    Playthrough retrace(const Playthrough& start, std::uint32_t vertex) {
        std::vector<std::uint32_t> ways;
        for (; vertex != 0; vertex = vertices_[vertex].parent) {
            ways.push_back(vertices_[vertex].way);
        }
        std::ranges::reverse(ways);
        return take_ways(start, ways);
    }

    Playthrough take_ways(Playthrough play, std::span<const std::uint32_t> ways) {
        for (const std::uint32_t way : ways) {
            odometer_.reset();
            for (std::uint32_t skipped = 0; skipped < way; ++skipped) {
                Playthrough trial = play;
                move_on(trial);
                odometer_.turn();
            }
            move_on(play);
        }
        return play;
    }

    /// A trap is a set of states that all lead to one another and to nothing else.
    void find_traps(const Playthrough& start, std::vector<SpotId>& trapped) {
        const Components components = find_components(Digraph(vertices_.size(), links_));
        std::vector<bool> is_trap = components.is_cycle;
        for (const Digraph::Edge& link : links_) {
            if (components.of[link.from] != components.of[link.to] || link.from >= expanded_ ||
                vertices_[link.from].depth == 0 || vertices_[link.from].may_end) {
                is_trap[components.of[link.from]] = false;
            }
        }
        std::map<std::uint32_t, std::vector<std::uint32_t>> members;
        for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
            if (is_trap[components.of[vertex]]) {
                members[components.of[vertex]].push_back(vertex);
                trapped.push_back(vertices_[vertex].spot);
            }
        }
        std::map<std::uint32_t, Trap> by_nearness;
        for (const auto& [component, vertices] : members) {
            Trap& trap = by_nearness[*std::ranges::min_element(vertices, {}, [&](std::uint32_t vertex) {
                return std::pair{vertices_[vertex].depth, vertices_[vertex].node};
            })];
            for (const std::uint32_t vertex : vertices) {
                const std::vector<StepId>& commands = vertices_[vertex].doubtful_commands;
                trap.nodes.insert(vertices_[vertex].node);
                trap.doubtful_commands.insert(commands.begin(), commands.end());
            }
        }
        for (const auto& [vertex, trap] : by_nearness) {
            if (!inquiry_.home_of(trap).contains(vertices_[vertex].node)) {
                record_trap(inquiry_, vertices_[vertex].node, trap, retrace(start, vertex));
            }
        }
    }

    Inquiry& inquiry_;
    const Model& model_;
    const Candidates& candidates_;
    bool one_run_;
    std::uint64_t effort_;
    Odometer odometer_;
    std::vector<SlotId> kept_;
    std::unordered_map<std::string, std::uint32_t> known_;
    std::vector<Vertex> vertices_;
    std::vector<Digraph::Edge> links_;
    Chart chart_;
    std::deque<Playthrough> queue_;
    std::uint32_t expanded_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace

bool survey(Inquiry& inquiry, const Candidates& candidates, const Playthrough& start, bool one_run,
            std::uint64_t effort, std::vector<SpotId>& trapped, const ChartReader& read_chart) {
    return Surveyor(inquiry, candidates, one_run, effort).run(start, trapped, read_chart);
}

void record_trap(Inquiry& inquiry, NodeId node, Trap trap, Playthrough play) {
    constexpr int most_steps_shown = 200;
    Witness& witness = trap.witness = play.witness(Witness::Shows::SoftLock);
    Odometer firsts(inquiry.model, nullptr);
    bool has_shown = false;
    for (int count = 0; count < most_steps_shown && play.state().stack.back().node == node; ++count) {
        const bool is_menu = inquiry.model.bundle.steps[play.state().stack.back().step].action == Action::Menu;
        if (play.advance(firsts).yields && (is_menu || !std::exchange(has_shown, true))) {
            witness = play.witness(Witness::Shows::SoftLock);
            if (is_menu) {
                witness.moves.pop_back();
                break;
            }
        }
    }
    inquiry.home_of(trap).emplace(node, std::move(trap));
}

} // namespace plotc::verify
