// How far each slot can go. A counter that a thousand once-only topics each raise by one is at most a thousand, which
// no search of states could show.
#include "base/digraph.hpp"
#include "verify/region.hpp"

namespace plotc::verify {
namespace {

/// Whether `edge` needs a flag that is never cleared to be false, and then sets it before anything else can happen.
bool is_latched(const Model& model, const Edge& edge, const Table<SlotId, bool>& is_cleared) {
    constexpr int furthest = 16;
    const Edge* at = &edge;
    for (int distance = 0; distance < furthest && edge.guard != always; ++distance) {
        for (const Effect& effect : at->effects) {
            const auto once_set = [&](SlotId slot) {
                return slot == effect.slot ? Interval{1, 1} : model.slots[slot].domain;
            };
            if (!is_cleared[effect.slot] && model.terms.range(edge.guard, once_set).high == 0) {
                return true;
            }
        }
        if (model.spots[at->to].out.size() != 1) {
            break;
        }
        at = &model.edges[model.spots[at->to].out.first];
    }
    return false;
}

/// The most times that each edge is taken in one playthrough.
Table<EdgeId, double> count_passes(const Model& model) {
    Table<SlotId, bool> is_cleared(model.slots.size(), false);
    for (const Edge& edge : model.edges) {
        for (const Effect& effect : edge.effects) {
            is_cleared[effect.slot] =
                is_cleared[effect.slot] || effect.value != always || !model.slots[effect.slot].is_stored();
        }
    }
    Table<EdgeId, double> passes(model.edges.size(), endless);
    std::vector<double> arrivals(model.spots.size(), 0);
    std::vector<Digraph::Edge> repeatable;
    for (const EdgeId id : model.edges.ids()) {
        const Edge& edge = model.edges[id];
        if (edge.spends || is_latched(model, edge, is_cleared)) {
            passes[id] = 1;
            ++arrivals[raw(edge.to)];
        } else if (!model.is_between_runs(edge.to)) {
            repeatable.push_back({raw(edge.from), raw(edge.to)});
        }
    }
    const Components components = find_components(Digraph(model.spots.size(), repeatable));
    for (auto spot = components.order.rbegin(); spot != components.order.rend(); ++spot) {
        const bool repeats = model.is_between_runs(SpotId{*spot}) || components.is_cycle[components.of[*spot]];
        // NOLINTNEXTLINE(bugprone-narrowing-conversions): clang-tidy 14 takes infinity for too large a double
        const double count = repeats ? endless : arrivals[*spot];
        for (const EdgeId id : model.spots[SpotId{*spot}].out) {
            if (passes[id] == endless) {
                passes[id] = count;
                arrivals[raw(model.edges[id].to)] += count;
            }
        }
    }
    return passes;
}

/// A written value is within `level`, or within `step` of what the slot held.
struct Change {
    Interval level{endless, -endless};
    Interval step{0, 0};
};

Change change_of(const Model& model, const Bounds& bounds, TermId id, SlotId slot) {
    const Term& term = model.terms[id];
    if (const std::optional<double> step = model.terms.step_of(id, slot)) {
        return {{endless, -endless}, {std::min(*step, 0.0), std::max(*step, 0.0)}};
    }
    if ((term.op == Op::Min || term.op == Op::Max) && model.terms[term.right].is == Term::Is::Constant) {
        // A cap can only pull the value towards itself.
        Change change = change_of(model, bounds, term.left, slot);
        const double cap = model.terms[term.right].values.low;
        change.level = change.level.join(term.op == Op::Min ? Interval{cap, -endless} : Interval{endless, cap});
        return change;
    }
    return {model.terms.range(id, [&](SlotId read) { return bounds[read]; })};
}

} // namespace

Bounds find_bounds(const Model& model) {
    constexpr int rounds = 3;
    Bounds bounds;
    for (const SlotId id : model.slots.ids()) {
        bounds.add(model.slots[id].domain);
    }
    const Table<EdgeId, double> passes = count_passes(model);
    for (int round = 0; round < rounds && !model.is_cut_short; ++round) {
        Table<SlotId, Change> totals(model.slots.size());
        Bounds written(model.slots.size(), {endless, -endless});
        for (const EdgeId id : model.edges.ids()) {
            for (const Effect& effect : model.edges[id].effects) {
                const Change change = change_of(model, bounds, effect.value, effect.slot);
                Change& total = totals[effect.slot];
                total.level = total.level.join(change.level);
                total.step.low += change.step.low < 0 ? change.step.low * passes[id] : 0;
                total.step.high += change.step.high > 0 ? change.step.high * passes[id] : 0;
                written[effect.slot] = written[effect.slot].join(
                    model.terms.range(effect.value, [&](SlotId read) { return bounds[read]; }));
            }
        }
        for (const SlotId id : model.slots.ids()) {
            if (const Slot& slot = model.slots[id]; slot.is_stored()) {
                const Interval first{slot.first, slot.first};
                const Interval level = totals[id].level.join(first);
                bounds[id] = bounds[id]
                                 .meet(written[id].join(first))
                                 .meet({level.low + totals[id].step.low, level.high + totals[id].step.high});
            }
        }
    }
    if (!model.is_cut_short) {
        narrow_to_growth(model, bounds);
    }
    return bounds;
}

} // namespace plotc::verify
