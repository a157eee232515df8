// An exhaustive search that knows nothing but the runtime, for the stories of tiny_story.hpp and tiny_rich_story.hpp.
#pragma once

#include "plain_claims.hpp"
#include "plotc/player.hpp"
#include "sema/story.hpp"

#include <map>
#include <set>

namespace plotc::test {

using Spotted = std::set<std::pair<Rule, Span>>;

/// Every state, with the game picking `e`, `g` and `f()` anew after each event.
class PlainSearch final : public Host {
  public:
    struct World {
        State state;
        std::uint32_t started;
        bool answer;
    };

    /// It begins with a new game, unless it is given `starts`.
    PlainSearch(const Story& story, std::size_t most_states, const std::vector<World>& starts = {})
        : story_(story), bundle_(story.bundle), e_(*bundle_.find_variable("e")) {
        for (const Instruction& instruction : bundle_.code) {
            reads_e_ |= instruction.op == Op::Get && instruction.a == raw(e_);
            reads_g_ |= instruction.op == Op::Get && VariableId{instruction.a} == g_;
            lines_read_ |= instruction.op == Op::Shown;
            calls_f_ |= instruction.op == Op::Call;
        }
        for (const World& world : starts.empty() ? std::vector<World>{{initial_state(bundle_), 0, false}} : starts) {
            visit(world, true);
        }
        chart.links.clear();
        for (from_ = 0; from_ < worlds_.size(); ++from_) {
            if (worlds_.size() > most_states) {
                is_small = false;
                return;
            }
            expand(World(worlds_[from_]));
        }
        find_stuck();
        for (const StepId guard : tested_) {
            if (bundle_.steps[guard].guard != none<CodeId> && !held_.contains(guard)) {
                found.emplace(Rule::DeadBranch, Span(story.steps[guard].span.file, story.steps[guard].guard));
            }
        }
    }

    std::int32_t random(std::int32_t low, std::int32_t high) override {
        if (rolled_ == dice_.size()) {
            dice_.emplace_back(low, high);
        }
        return dice_[rolled_++].first;
    }
    Value call(FunctionId /*function*/, std::span<const Value> /*arguments*/) override { return answer_; }

    bool is_stuck(State state) const {
        const std::vector<std::uint32_t> key = key_of({without_externs(std::move(state)), 0, false});
        return std::ranges::any_of(stuck_, [&](std::uint32_t id) {
            return key_of({without_externs(worlds_[id].state), 0, false}) == key;
        });
    }

    bool ends_in(const verify::Witness& witness, const State& end, const std::set<std::uint32_t>& states) const {
        World world{end, 0, false};
        for (const verify::Move& move : witness.moves) {
            const bool is_once = move.is == verify::Move::Is::Start && bundle_.entries[move.subject].once;
            world.started |= is_once ? 1U << move.subject : 0;
        }
        world.state = is_idle(end) || !(reads_e_ || reads_g_) ? without_externs(end) : end;
        return std::ranges::any_of(std::array{false, true}, [&](bool answer) {
            const auto known = ids_.find(key_of({world.state, world.started, answer}));
            return known != ids_.end() && states.contains(known->second);
        });
    }

    bool may_fail(const State& state, CodeId condition) {
        return std::ranges::any_of(std::array{false, true}, [&](bool answer) {
            answer_ = answer;
            return !holds_in(bundle_, state, *this, condition);
        });
    }

    bool is_small = true;
    PlainChart chart;
    Spotted found;
    std::vector<std::set<Span>> traps; ///< The nodes of each.
    std::set<Span> stuck_nodes;
    std::set<StepId> lines;
    std::vector<World> moments; ///< At which a game could save.

  private:
    State without_externs(State state) const {
        set_externs(state, 0);
        return state;
    }

    void set_externs(State& state, std::int32_t pick) const {
        state.variables[e_] = reads_e_ ? pick : 0;
        if (reads_g_) {
            const std::array<std::vector<std::uint32_t>, 4> sets{{{}, {0}, {1}, {0, 1}}};
            state.variables[*g_] = SetValue{EnumId{}, sets.at(static_cast<std::size_t>(pick))};
        }
    }

    /// Moves on to the next way in which the dice of a step can fall. False after the last.
    bool roll_again() {
        while (!dice_.empty() && dice_.back().first++ == dice_.back().second) {
            dice_.pop_back();
        }
        return !dice_.empty();
    }

    std::vector<std::uint32_t> key_of(const World& world) const {
        const State& state = world.state;
        std::vector<std::uint32_t> key{world.started, world.answer ? 1U : 0U,
                                       static_cast<std::uint32_t>(state.seen.size()),
                                       state.visits.find(InstanceId{}, NodeId{1}) != nullptr ? 1U : 0U};
        const auto put = [&](const Value& value) {
            key.push_back(static_cast<std::uint32_t>(std::hash<std::string>()(to_text(bundle_, value))));
        };
        std::ranges::for_each(state.variables, put);
        for (const Arguments& arguments : state.arguments) {
            std::ranges::for_each(arguments.values, put);
        }
        for (const auto& [choice, pick] : state.picks.items()) {
            key.insert(key.end(), {raw(choice.second) + 1000, static_cast<std::uint32_t>(pick)});
        }
        for (const auto& [form, position] : state.positions.items()) {
            key.push_back(raw(form.second) + 2000);
            std::ranges::for_each(position.shown, put);
        }
        for (const auto& item : state.spent.items()) {
            key.push_back(raw(item.first.second));
        }
        for (const Frame& frame : state.stack) {
            key.push_back(~raw(frame.step));
        }
        return key;
    }

    /// Where lines read nothing, the game's turn can wait until after one.
    bool is_idle(const State& state) const {
        return state.stack.empty() || (!lines_read_ && bundle_.steps[state.stack.back().step].action == Action::Line);
    }

    void visit(World world, bool game_has_control) {
        if (game_has_control) {
            moments.push_back(world);
        }
        const bool waits = is_idle(world.state);
        const std::int32_t picks = reads_g_ ? 8 : (reads_e_ ? 6 : 2);
        for (std::int32_t pick = 0; pick < (game_has_control && !waits ? picks : 1); pick += calls_f_ ? 1 : 2) {
            if (game_has_control || waits) {
                set_externs(world.state, pick / 2);
                world.answer = pick % 2 == 1;
            }
            const auto [place, is_new] = ids_.emplace(key_of(world), static_cast<std::uint32_t>(worlds_.size()));
            if (is_new) {
                worlds_.push_back(world);
                chart.places.push_back(place_of(world.state));
            }
            chart.links.push_back({from_, place->second});
        }
    }

    void expand(const World& world) {
        for (std::uint32_t i = 0; world.state.stack.empty() && i < bundle_.entries.size(); ++i) {
            if ((world.started >> i & 1U) == 0) {
                World next{world.state, world.started | (bundle_.entries[i].once ? 1U << i : 0U), false};
                start(bundle_, next.state, bundle_.entries[i].link);
                visit(next, true);
            }
        }
        answer_ = world.answer;
        for (bool goes_on = !world.state.stack.empty(); goes_on; goes_on = roll_again()) {
            rolled_ = 0;
            World next = world;
            const std::optional<Event> event = step(bundle_, next.state, *this);
            observe(world.state, next.state, event);
            for (const CodeId condition : event ? std::span(conditions_) : std::span<CodeId>()) {
                chart.broken.insert(holds_in(bundle_, next.state, *this, condition) ? none<CodeId> : condition);
            }
            for (std::size_t i = 0; i < next.state.offered.size(); ++i) {
                World chosen = next;
                choose(bundle_, chosen.state, i);
                visit(chosen, true);
            }
            if (next.state.offered.empty()) {
                visit(next, event.has_value());
            } else {
                moments.push_back(next);
            }
        }
    }

    void observe(const State& before, const State& after, const std::optional<Event>& event) {
        const StepId id = before.stack.back().step;
        const Step& step = bundle_.steps[id];
        const bool is_group = step.action == Action::Menu || step.action == Action::Select;
        if (event && std::holds_alternative<Faulted>(*event)) {
            found.emplace(Rule::RuntimeFault, story_.steps[is_group ? faulty_member(id, before) : id].span);
            return;
        }
        const Opening borrowed = bundle_.nodes.contains(NodeId{2}) ? opening_of(bundle_, NodeId{2}) : Opening{};
        if (step.action == Action::Line) {
            lines.insert(id);
        } else if (step.action == Action::Branch) {
            tested_.insert(id);
            held_.insert(after.stack.back().step == step.next ? id : none<StepId>);
        } else if (step.action == Action::Menu && !event &&
                   story_.steps[id].origin != StepSource::Origin::GroupWithElse) {
            found.emplace(Rule::EmptyMenu, story_.steps[id].span);
        }
        for (StepId member = is_group ? step.next : none<StepId>; member != none<StepId>;
             member = bundle_.steps[member].other) {
            const bool is_link = bundle_.steps[member].follows_link();
            const StepId guard = is_link && borrowed.guard != none<StepId> ? borrowed.guard : member;
            tested_.insert(guard);
            if (std::ranges::count(after.offered, member, &Offer::step) > 0 ||
                after.stack.back().step == (is_link ? borrowed.line : bundle_.steps[member].next)) {
                held_.insert(step.action == Action::Select || event ? guard : none<StepId>);
                if (is_link && event) {
                    lines.insert(borrowed.line);
                }
            }
        }
    }

    StepId faulty_member(StepId group, const State& state) {
        StepId member = bundle_.steps[group].next;
        try {
            for (;; member = bundle_.steps[member].other) {
                if (state.spent.find(InstanceId{}, member) == nullptr) {
                    evaluate(bundle_, state, *this, bundle_.steps[member].guard, InstanceId{});
                }
            }
        } catch (const Fault&) {
            return member;
        }
    }

    void find_stuck() {
        const Digraph graph(worlds_.size(), chart.links);
        const Components components = find_components(graph);
        std::vector<bool> ends(components.is_cycle.size(), false);
        std::vector<bool> leaves = ends;
        for (const std::uint32_t id : components.order) {
            const std::uint32_t own = components.of[id];
            ends[own] = ends[own] || worlds_[id].state.stack.empty();
            for (const std::uint32_t next : graph.successors(id)) {
                ends[own] = ends[own] || ends[components.of[next]];
                leaves[own] = leaves[own] || components.of[next] != own;
            }
        }
        std::map<std::uint32_t, std::set<Span>> closed;
        for (std::uint32_t id = 0; id < worlds_.size(); ++id) {
            if (!ends[components.of[id]]) {
                stuck_.push_back(id);
                const Span node = story_.declared_at(worlds_[id].state.stack.back().node);
                stuck_nodes.insert(node);
                if (!leaves[components.of[id]]) {
                    closed[components.of[id]].insert(node);
                }
            }
        }
        for (const auto& [component, nodes] : closed) {
            traps.push_back(nodes);
        }
    }

    const Story& story_;
    const Bundle& bundle_;
    VariableId e_;
    std::vector<World> worlds_;
    std::map<std::vector<std::uint32_t>, std::uint32_t> ids_;
    std::vector<CodeId> conditions_ = claimed_in(bundle_);
    std::vector<std::uint32_t> stuck_;
    std::set<StepId> tested_;
    std::set<StepId> held_;
    std::uint32_t from_ = 0;
    std::vector<std::pair<std::int32_t, std::int32_t>> dice_; ///< What each of this step shows, and its highest face.
    std::size_t rolled_ = 0;
    std::optional<VariableId> g_ = bundle_.find_variable("g");
    bool lines_read_ = !conditions_.empty();
    bool reads_g_ = false;
    bool answer_ = false;
    bool reads_e_ = false;
    bool calls_f_ = false;
};

} // namespace plotc::test
