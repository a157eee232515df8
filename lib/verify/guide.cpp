#include "verify/guide.hpp"

#include "plotc/player.hpp"

namespace plotc::verify {
namespace {

/// Makes the decisions that an edge calls for. Which die is which is not known, so later tries mix them up.
class Guide final : public Decider {
  public:
    Guide(const Model& model, const Edge& edge, const Region& before, std::span<const Limit> rolls,
          std::uint32_t attempt)
        : model_(model), edge_(edge), before_(before), rolls_(rolls), attempt_(attempt), dice_(attempt) {}

    std::size_t pick(std::span<const std::uint32_t> open, bool /*is_entry*/) override {
        return static_cast<std::size_t>(std::ranges::find(open, raw(edge_.member)) - open.begin()) % open.size();
    }

    std::int32_t roll(std::int32_t low, std::int32_t high) override {
        const Interval faces{static_cast<double>(low), static_cast<double>(high)};
        if (!rolls_.empty() && dice_.next() % 4 != 0) {
            return static_cast<std::int32_t>(
                faces.nearest_to(rolls_[dice_.next() % rolls_.size()].values.nearest_to(low)));
        }
        return dice_.between(low, high);
    }

    Value supply(const Input& input) override {
        const Slots& slots = model_.slots;
        const Type& type = type_of(model_, input);
        if (type.kind == Kind::Set) {
            return wanted_set(input, type);
        }
        const SlotId slot =
            slots.find(input.is_call ? Slot::Is::Call : Slot::Is::Extern, none<InstanceId>, input.id, input.arguments);
        const Interval* wanted = before_.find(slot);
        for (const Limit& die : rolls_) {
            if (input.is_call && slots[die.slot].is == Slot::Is::LooseCall && slots[die.slot].id == input.id &&
                (wanted == nullptr || (attempt_ > 0 && dice_.next() % 2 == 0))) {
                wanted = &die.values;
            }
        }
        if (wanted != nullptr && type.kind == Kind::Float && conventions_of(model_.bundle).has_only_floats) {
            return slots.value_of(plainest(*wanted), type);
        }
        return wanted != nullptr ? slots.value_of(wanted->nearest_to(0), type) : zero_of(type);
    }

    bool breaks_in(Move::Is move, std::uint32_t /*steps*/) override { return edge_.interruption == move; }

  private:
    SetValue wanted_set(const Input& input, const Type& type) const {
        std::set<std::uint32_t> cases;
        for (const std::span<const Limit> limits : {std::span(before_.limits), rolls_}) {
            for (const auto& [id, values] : limits) {
                const Slot& slot = model_.slots[id];
                const bool is_it = input.is_call ? slot.is == Slot::Is::LooseCall ||
                                                       (slot.is == Slot::Is::Call && slot.arguments == input.arguments)
                                                 : slot.is == Slot::Is::Extern;
                if (is_it && slot.id == input.id && !values.has(0)) {
                    cases.insert(slot.member);
                }
            }
        }
        return {EnumId{type.which}, {cases.begin(), cases.end()}};
    }

    const Model& model_;
    const Edge& edge_;
    const Region& before_;
    std::span<const Limit> rolls_;
    std::uint32_t attempt_;
    SplitMix64 dice_;
};

} // namespace

bool fits(const Playthrough& play, const Region& region) {
    return std::ranges::all_of(region.limits, [&](const Limit& limit) {
        return limit.values.has(play.read(limit.slot).value_or(limit.values.low));
    });
}

bool may_hold(const Model& model, const Playthrough& play, TermId guard) {
    const auto range_of = [&](SlotId slot) {
        const std::optional<double> number = play.read(slot);
        return number ? Interval{*number, *number} : model.slots[slot].domain;
    };
    return guard == always || model.terms.range(guard, range_of).high > 0;
}

bool take_edge(Inquiry& inquiry, Playthrough& play, const Edge& edge, const Region& before, std::span<const Limit> dice,
               const Region& after) {
    constexpr std::uint32_t most_tries = 200;
    for (std::uint32_t attempt = 0; attempt < most_tries && !play.is_over(); ++attempt) {
        Playthrough trial = play;
        Guide guide(inquiry.model, edge, before, dice, attempt);
        const Turn turn = trial.advance(guide);
        inquiry.note(trial, turn);
        const auto is_met = [&](Goal goal) { return std::ranges::find(turn.goals, goal) != turn.goals.end(); };
        if (trial.spot() == edge.to && std::ranges::all_of(edge.goals, is_met) && fits(trial, after)) {
            play = std::move(trial);
            return true;
        }
        if (trial.history().size() == play.history().size()) {
            break;
        }
    }
    return false;
}

void play_until_event(const Model& model, Playthrough& play, const Region& region) {
    constexpr int most_steps = 1000;
    const Edge any_edge;
    Guide guide(model, any_edge, region, {}, 0);
    for (int count = 0; count < most_steps && !play.is_over() && !play.advance(guide).yields; ++count) {
    }
}

std::vector<Limit> take_dice(const Model& model, Region& region) {
    const auto is_die = [&](const Limit& limit) { return model.slots[limit.slot].is_fleeting(); };
    std::vector<Limit> dice;
    std::ranges::copy_if(region.limits, std::back_inserter(dice), is_die);
    std::erase_if(region.limits, is_die);
    return dice;
}

} // namespace plotc::verify
