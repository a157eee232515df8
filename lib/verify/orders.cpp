// Whose turn it is in an ordered group. It mirrors lib/runtime/order.cpp.
//
// One slot holds the number of the choice that was picked last, and a shuffle also has a flag for each choice that has
// been picked in this round. Where that would make the guards too large, one string stands for it all.
#include "verify/model.hpp"

namespace plotc::verify {
namespace {

constexpr std::size_t most_followed_choices = 64;

class Turns {
  public:
    Turns(Model& model, const Frame& frame, std::vector<Outcome> members)
        : slots_(model.slots), terms_(model.terms), here_(frame), members_(std::move(members)) {
        std::ranges::transform(members_, std::back_inserter(open_), &Outcome::guard);
    }

    std::vector<Outcome> take(Order order) {
        const auto guarded = std::ranges::count_if(open_, [](TermId open) { return open != always; });
        if ((order == Order::Shuffle ? open_.size() : static_cast<std::size_t>(guarded)) > most_followed_choices) {
            return leave_open();
        }
        last_ = slots_.last_pick(here_.instance, here_.step, members_.size());
        for (std::size_t i = 0; i < members_.size(); ++i) {
            members_[i].effects.push_back({last_, number_of(i)});
        }
        return order == Order::Shuffle ? shuffle() : go_down(order);
    }

  private:
    TermId number_of(std::size_t index) { return terms_.constant(static_cast<double>(index + 1), Kind::Int); }

    TermId is_none(std::span<const TermId> terms) {
        const bool has_one = std::ranges::find(terms, always) != terms.end();
        return has_one ? never : terms_.negation(terms_.any_of({terms.begin(), terms.end()}));
    }

    std::vector<Outcome> leave_open() {
        const SlotId slot = slots_.record(Slot::Is::Pick, here_.instance, raw(here_.step));
        std::vector<TermId> causes = open_;
        causes.push_back(terms_.read(slot));
        const TermId next = terms_.opaque_of(Kind::String, std::move(causes));
        for (Outcome& member : members_) {
            member.guard = terms_.both(member.guard, terms_.opaque(Kind::Bool, next));
            member.effects.push_back({slot, next});
        }
        return std::move(members_);
    }

    std::vector<Outcome> go_down(Order order) {
        // Whether each choice so far is open and below the last. One that is always open speaks for all above it.
        std::vector<TermId> waiting;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const TermId is_waiting = terms_.both(open_[i], terms_.less(terms_.read(last_), number_of(i)));
            members_[i].guard = terms_.both(is_waiting, is_none(waiting));
            waiting.resize(open_[i] == always ? 0 : waiting.size());
            waiting.push_back(is_waiting);
        }
        const TermId is_at_end = is_none(waiting);
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const std::span<const TermId> rivals =
                order == Order::Cycle ? std::span(open_).first(i) : std::span(open_).subspan(i + 1);
            const TermId is_fallen_back_on = terms_.both(open_[i], is_none(rivals));
            members_[i].guard = terms_.either(members_[i].guard, terms_.both(is_at_end, is_fallen_back_on));
        }
        return std::move(members_);
    }

    std::vector<Outcome> shuffle() {
        std::vector<SlotId> picked;
        std::vector<TermId> fresh;
        for (std::uint32_t i = 0; i < members_.size(); ++i) {
            picked.push_back(slots_.mark(Slot::Is::Pick, here_.instance, raw(here_.step), i));
            fresh.push_back(terms_.both(open_[i], terms_.negation(terms_.read(picked.back()))));
        }
        const TermId is_round_over = is_none(fresh);
        std::vector<Outcome> outcomes;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            Outcome& in_round = outcomes.emplace_back(members_[i]);
            in_round.guard = fresh[i];
            in_round.effects.push_back({picked[i], always});

            std::vector<TermId> others = open_;
            others[i] = never;
            const TermId was_last = terms_.make(Op::Equal, Kind::Bool, terms_.read(last_), number_of(i));
            const TermId is_allowed = terms_.either(terms_.negation(was_last), is_none(others));
            Outcome& in_new_round = outcomes.emplace_back(members_[i]);
            in_new_round.guard = terms_.both(terms_.both(open_[i], is_round_over), is_allowed);
            for (const SlotId slot : picked) {
                in_new_round.effects.push_back({slot, slot == picked[i] ? always : never});
            }
        }
        return outcomes;
    }

    Slots& slots_;
    Terms& terms_;
    const Frame& here_;
    std::vector<Outcome> members_;
    std::vector<TermId> open_;
    SlotId last_{};
};

} // namespace

std::vector<Outcome> in_order(Model& model, const Frame& frame, std::vector<Outcome> members) {
    return Turns(model, frame, std::move(members)).take(model.bundle.steps[frame.step].order());
}

std::vector<StepId> members_of(const Bundle& bundle, StepId group) {
    std::vector<StepId> members;
    for (StepId id = bundle.steps[group].next; id != none<StepId>; id = bundle.steps[id].other) {
        members.push_back(id);
    }
    return members;
}

double read_variety(const Model& model, const Slot& slot, const State& state) {
    std::string record;
    if (slot.is == Slot::Is::Position) {
        const Position* position = state.positions.find(slot.instance, FormId{slot.id});
        std::vector<std::int32_t> shown = position != nullptr ? position->shown : std::vector<std::int32_t>();
        // Only which was last makes a difference.
        std::sort(shown.begin(), shown.end() - (shown.empty() ? 0 : 1));
        for (const std::int32_t part : shown) {
            record += std::to_string(part) + ' ';
        }
        return model.slots.number_of(record);
    }
    const std::vector<StepId> members = members_of(model.bundle, StepId{slot.id});
    if (slot.member != no_member) {
        return state.picks.find(slot.instance, members[slot.member]) != nullptr ? 1 : 0;
    }
    std::size_t last = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (const std::int32_t* pick = state.picks.find(slot.instance, members[i])) {
            last = *pick >= PickedLast ? i + 1 : last;
            record += std::to_string(i) + (*pick >= PickedLast ? '!' : ' ');
        }
    }
    return slot.type.kind == Kind::String ? model.slots.number_of(record) : static_cast<double>(last);
}

} // namespace plotc::verify
