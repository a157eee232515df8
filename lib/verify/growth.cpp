// The ranges that a Yarn writer cannot declare: each number grows from its first value until no statement moves it
// further.
#include "verify/region.hpp"

namespace plotc::verify {
namespace {

/// What `guard` being `truth` says outright about the int in `slot`.
Interval allowed_by(const Terms& terms, TermId guard, bool truth, SlotId slot) {
    const Term& term = terms[guard];
    if (term.op == Op::Not) {
        return allowed_by(terms, term.left, !truth, slot);
    }
    if (term.op == (truth ? Op::And : Op::Or)) {
        return allowed_by(terms, term.left, truth, slot).meet(allowed_by(terms, term.right, truth, slot));
    }
    if (term.op != Op::Less && term.op != Op::Equal) {
        return {};
    }
    const bool is_left = terms[term.left].slot == slot;
    const Interval other = terms[is_left ? term.right : term.left].values;
    if (terms[is_left ? term.left : term.right].slot != slot || (term.op == Op::Equal && !truth)) {
        return {};
    }
    if (term.op == Op::Equal) {
        return other;
    }
    const double gap = truth ? 1 : 0;
    return is_left == truth ? Interval{-endless, other.high - gap} : Interval{other.low + gap, endless};
}

/// Further out each round, so that the growth ends soon.
Interval widened(Interval before, Interval after, int round) {
    constexpr int exact_rounds = 12;
    constexpr int doubling_rounds = 24;
    if (round < exact_rounds) {
        return after;
    }
    // NOLINTNEXTLINE(bugprone-narrowing-conversions): clang-tidy 14 takes infinity for too large a double
    const double margin = round < doubling_rounds ? std::ldexp(1, round - exact_rounds) : endless;
    return {after.low < before.low ? after.low - margin : after.low,
            after.high > before.high ? after.high + margin : after.high};
}

} // namespace

Interval held_before(const Model& model, const Edge& edge, SlotId slot) {
    constexpr int furthest = 64;
    Interval held;
    const Edge* at = &edge;
    for (int distance = 0; distance < furthest && model.slots[slot].type.kind == Kind::Int; ++distance) {
        held = held.meet(allowed_by(model.terms, at->guard, true, slot));
        if (model.is_between_runs(at->from) || model.spots[at->from].in.size() != 1) {
            break;
        }
        at = &model.edges[model.spots[at->from].in.front()];
        if (std::ranges::count(at->effects, slot, &Effect::slot) > 0) {
            break;
        }
    }
    return held;
}

void narrow_to_growth(const Model& model, Bounds& bounds) {
    std::vector<std::pair<Effect, Interval>> writes;
    for (const Edge& edge : model.edges) {
        for (const Effect& effect : edge.effects) {
            if (const Slot& slot = model.slots[effect.slot]; slot.is_stored() && slot.type.is_number()) {
                writes.emplace_back(effect, held_before(model, edge, effect.slot));
            }
        }
    }
    Bounds firsts = bounds;
    for (const SlotId id : model.slots.ids()) {
        if (const Slot& slot = model.slots[id]; slot.is_stored() && slot.type.is_number()) {
            firsts[id] = {slot.first, slot.first};
        }
    }
    const auto written_from = [&](const Bounds& known) {
        Bounds written = firsts;
        for (const auto& write : writes) {
            const Effect& effect = write.first;
            if (const Interval own = known[effect.slot].meet(write.second); !own.empty()) {
                const Interval values = model.terms.range(
                    effect.value, [&](SlotId read) { return read == effect.slot ? own : known[read]; });
                written[effect.slot] = written[effect.slot].join(values).meet(bounds[effect.slot]);
            }
        }
        return written;
    };
    Bounds known = firsts;
    for (int round = 0;; ++round) {
        const Bounds written = written_from(known);
        bool has_grown = false;
        for (const SlotId id : model.slots.ids()) {
            if (!known[id].covers(written[id])) {
                known[id] = widened(known[id], known[id].join(written[id]), round).meet(bounds[id]);
                has_grown = true;
            }
        }
        if (!has_grown) {
            bounds = written;
            return;
        }
    }
}

} // namespace plotc::verify
