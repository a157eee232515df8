// The searches describe a set of states by giving a range for each slot. A test such as `$likes > $dislikes` cannot be
// said that way, because no range of either variable alone decides it. A range of their difference does, and that
// difference moves by a constant whenever one of them does. So each such difference or sum gets a slot of its own, and
// every step that changes one of its variables changes that slot too.
#include "verify/model.hpp"

namespace plotc::verify {
namespace {

/// Adds `factor` times `id` to the weights, where that of `none` is the constant. False if it is no such sum.
bool gather(const Terms& terms, const Slots& slots, TermId id, double factor, std::map<SlotId, double>& weights) {
    const Term& term = terms[id];
    if (term.is == Term::Is::Constant) {
        weights[none<SlotId>] += factor * term.values.low;
        return true;
    }
    if (term.is == Term::Is::Read) {
        weights[term.slot] += factor;
        return slots[term.slot].is == Slot::Is::Variable && slots[term.slot].is_counter();
    }
    if (term.is == Term::Is::ToFloat) {
        return gather(terms, slots, term.left, factor, weights);
    }
    if (term.op == Op::Add || term.op == Op::Subtract) {
        return gather(terms, slots, term.left, factor, weights) &&
               gather(terms, slots, term.right, term.op == Op::Add ? factor : -factor, weights);
    }
    const auto is_exact = [&](TermId operand) {
        return terms[operand].is == Term::Is::Constant && is_exact_whole(terms[operand].values.low * 16);
    };
    if (term.op != Op::Multiply || !(is_exact(term.left) || is_exact(term.right))) {
        return false;
    }
    const auto [scale, rest] =
        is_exact(term.left) ? std::pair{term.left, term.right} : std::pair{term.right, term.left};
    return gather(terms, slots, rest, factor * terms[scale].values.low, weights);
}

} // namespace

bool compare_as_sum(Terms& terms, Slots& slots, TermId& left, TermId& right) {
    std::map<SlotId, double> weights{{none<SlotId>, 0}};
    if (!gather(terms, slots, left, 1, weights) || !gather(terms, slots, right, -1, weights)) {
        return false;
    }
    std::erase_if(weights, [](const auto& one) { return one.first != none<SlotId> && one.second == 0; });
    // Halves and quarters are exact in a float, and tenths are not.
    double scale = 1;
    const auto is_whole = [&](const auto& one) { return is_exact_whole(one.second * scale); };
    while (scale < 16 && !std::ranges::all_of(weights, is_whole)) {
        scale *= 2;
    }
    if (weights.size() < 3 || !std::ranges::all_of(weights, is_whole)) {
        return false;
    }
    // So that `a < b` and `b < a` share a slot.
    scale = std::copysign(scale, weights.begin()->second);
    const TermId limit = terms.constant(-scale * weights.extract(none<SlotId>).mapped(), Kind::Int);
    std::vector<Addend> addends;
    addends.reserve(weights.size());
    for (const auto& [slot, weight] : weights) {
        addends.push_back({slot, weight * scale});
    }
    const TermId sum = terms.read(slots.sum(std::move(addends)));
    left = scale > 0 ? sum : limit;
    right = scale > 0 ? limit : sum;
    return true;
}

SumKeeper::SumKeeper(Model& model) : model_(model) {
    for (const SlotId id : model.slots.ids()) {
        for (const Addend& addend : model.slots[id].addends) {
            sums_with_.insert({addend.slot, {id, addend.weight}});
        }
    }
}

/// Of the count of a set.
TermId SumKeeper::recounted(SlotId sum, const std::vector<Effect>& changes) {
    Terms& terms = model_.terms;
    std::vector<TermId> now;
    std::vector<TermId> before;
    for (const Effect& change : changes) {
        const auto [first, end] = sums_with_.equal_range(change.slot);
        if (std::any_of(first, end, [&](const auto& one) { return one.second.slot == sum; })) {
            now.push_back(change.value);
            before.push_back(terms.read(change.slot));
        }
    }
    const TermId count = terms.sum_of(now);
    if (now.size() == model_.slots[sum].addends.size()) {
        return count;
    }
    const TermId gain = terms.make(Op::Subtract, Kind::Int, count, terms.sum_of(before));
    return terms.make(Op::Add, Kind::Int, terms.read(sum), gain);
}

/// Adding one case to a set that is counted either does nothing or raises the count by one. Told apart, each is a
/// constant step, which every search can follow.
void SumKeeper::add_effects_to(std::vector<Outcome>& outcomes) {
    Terms& terms = model_.terms;
    for (std::size_t i = outcomes.size(); i-- > 0;) {
        Outcome& outcome = outcomes[i];
        const Effect change = outcome.effects.size() == 1 ? outcome.effects.front() : Effect{none<SlotId>};
        if (!sums_with_.contains(change.slot) || model_.slots[change.slot].member == no_member ||
            (change.value != always && change.value != never)) {
            add_effects_to(outcome.effects);
            continue;
        }
        const TermId is_held = terms.read(change.slot);
        const TermId is_idle = change.value == always ? is_held : terms.negation(is_held);
        Outcome idle = outcome;
        idle.guard = terms.both(idle.guard, is_idle);
        idle.effects.clear();
        outcome.guard = terms.both(outcome.guard, terms.negation(is_idle));
        const TermId step = terms.constant(change.value == always ? 1 : -1, Kind::Int);
        for (auto [at, end] = sums_with_.equal_range(change.slot); at != end; ++at) {
            outcome.effects.push_back(
                {at->second.slot, terms.make(Op::Add, Kind::Int, terms.read(at->second.slot), step)});
        }
        outcomes.push_back(std::move(idle));
    }
}

TermId SumKeeper::recomputed(SlotId sum, const std::vector<Effect>& changes) {
    Terms& terms = model_.terms;
    if (model_.slots[model_.slots[sum].addends.front().slot].member != no_member) {
        return recounted(sum, changes);
    }
    TermId total = terms.constant(0, Kind::Int);
    for (const auto [slot, weight] : model_.slots[sum].addends) {
        const auto change = std::ranges::find(changes, slot, &Effect::slot);
        const TermId value = change != changes.end() ? change->value : terms.read(slot);
        const TermId part = terms.make(Op::Multiply, Kind::Int, value, terms.constant(weight, Kind::Int));
        total = terms.make(Op::Add, Kind::Int, total, part);
    }
    return total;
}

void SumKeeper::add_effects_to(std::vector<Effect>& effects) {
    Terms& terms = model_.terms;
    std::map<SlotId, std::optional<double>> steps;
    for (const Effect& change : effects) {
        const std::optional<double> step = terms.step_of(change.value, change.slot);
        for (auto [at, end] = sums_with_.equal_range(change.slot); at != end; ++at) {
            std::optional<double>& total = steps.try_emplace(at->second.slot, 0).first->second;
            total = total && step ? std::optional(*total + *step * at->second.weight) : std::nullopt;
        }
    }
    for (const auto& [sum, step] : steps) {
        const TermId before = terms.read(sum);
        effects.push_back({sum, step ? terms.make(Op::Add, Kind::Int, before, terms.constant(*step, Kind::Int))
                                     : recomputed(sum, effects)});
    }
}

} // namespace plotc::verify
