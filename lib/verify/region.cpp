#include "verify/region.hpp"

#include <cmath>

namespace plotc::verify {
namespace {

/// How many times one edge may divide a region before the rest of its condition is left out.
constexpr int most_divisions = 3000;
/// How much work one edge may take before all of its condition is left out.
constexpr int most_work = 100'000;
constexpr Interval is_true{1, 1};

/// The last value of the lower half.
double middle_of(Interval values, Kind kind) {
    if (values.low < 0 && values.high >= 0) {
        return below(0, kind);
    }
    const double least =
        std::max(std::min(std::abs(values.low), std::abs(values.high)), kind == Kind::Float ? 1e-45 : 1);
    const double most = std::min(std::max(std::abs(values.low), std::abs(values.high)), least * 1e9);
    // Small numbers are the likely ones, so a wide interval is halved by magnitude.
    const double middle =
        most > 4 * least ? std::sqrt(least * most) * (values.low < 0 ? -1 : 1) : values.low / 2 + values.high / 2;
    return std::clamp(snap({middle, middle}, kind).high, values.low, std::max(values.low, below(values.high, kind)));
}

} // namespace

const Interval* Region::find(SlotId slot) const {
    const auto found = std::ranges::lower_bound(limits, slot, {}, &Limit::slot);
    return found != limits.end() && found->slot == slot ? &found->values : nullptr;
}

bool Region::covers(const Region& other) const {
    return limits.size() <= other.limits.size() && std::ranges::all_of(limits, [&](const Limit& limit) {
               const Interval* theirs = other.find(limit.slot);
               return theirs != nullptr && limit.values.covers(*theirs);
           });
}

Interval Solver::values_in(const Region& region, SlotId slot) const {
    const Interval* values = region.find(slot);
    return values != nullptr ? *values : bounds_[slot];
}

Region Solver::with(Region region, SlotId slot, Interval values) const {
    auto found = std::ranges::lower_bound(region.limits, slot, {}, &Limit::slot);
    if (found != region.limits.end() && found->slot == slot) {
        found = region.limits.erase(found);
    }
    if (!values.covers(bounds_[slot])) {
        region.limits.insert(found, {slot, values});
        region.is_loose |= model_.slots[slot].is == Slot::Is::LooseCall && !model_.slots[slot].is_lone;
    }
    return region;
}

Interval Solver::range(TermId term, const Region& region) const {
    return model_.terms.range(term, [&](SlotId slot) { return values_in(region, slot); });
}

std::vector<Region> Solver::before(const Edge& edge, const Region& after) {
    divisions_left_ = most_divisions;
    Region kept{{}, after.is_loose};
    std::vector<std::pair<TermId, Interval>> conditions{{edge.guard, is_true}};
    for (const Limit& limit : after.limits) {
        const Slot& slot = model_.slots[limit.slot];
        if (const auto effect = std::ranges::find(edge.effects, limit.slot, &Effect::slot);
            effect != edge.effects.end()) {
            // No playthrough writes a value outside the bounds, so an end that lies on them need not be kept to.
            const Interval bounds = bounds_[limit.slot];
            conditions.emplace_back(effect->value,
                                    Interval{limit.values.low == bounds.low ? -endless : limit.values.low,
                                             // NOLINTNEXTLINE(bugprone-narrowing-conversions): infinity, misread
                                             limit.values.high == bounds.high ? endless : limit.values.high});
        } else if (slot.is_stored() || (slot.is_input() && !edge.yields)) {
            kept.limits.push_back(limit);
        }
    }
    work_left_ = most_work;
    Regions regions{kept};
    for (const auto& [term, wanted] : conditions) {
        for (const Region& region : std::exchange(regions, {})) {
            if (work_left_ < 0) {
                return {{std::move(kept.limits), true}};
            }
            solve(term, wanted, region, regions);
        }
    }
    return regions;
}

std::vector<Region> Solver::subtract(Region region, const Region& taken) const {
    const auto misses = [&](const Limit& limit) { return values_in(region, limit.slot).meet(limit.values).empty(); };
    if (std::ranges::any_of(taken.limits, misses)) {
        return {region};
    }
    Regions parts;
    for (const Limit& limit : taken.limits) {
        const Interval own = values_in(region, limit.slot);
        const Kind kind = model_.slots[limit.slot].type.kind;
        if (own.low < limit.values.low) {
            parts.push_back(with(region, limit.slot, {own.low, below(limit.values.low, kind)}));
        }
        if (own.high > limit.values.high) {
            parts.push_back(with(region, limit.slot, {above(limit.values.high, kind), own.high}));
        }
    }
    return parts;
}

std::optional<Region> Solver::stretch(const Region& region, const Region& other) const {
    const Limit* odd = nullptr;
    for (const Limit& limit : other.limits) {
        const Interval* own = region.find(limit.slot);
        if (own == nullptr || (!limit.values.covers(*own) && std::exchange(odd, &limit) != nullptr)) {
            return std::nullopt;
        }
    }
    if (odd == nullptr) {
        return std::nullopt;
    }
    const Interval own = *region.find(odd->slot);
    const Interval gap = own.meet(odd->values);
    if (own.covers(odd->values) || gap.low > above(gap.high, model_.slots[odd->slot].type.kind)) {
        return std::nullopt;
    }
    Region wider = with(region, odd->slot, own.join(odd->values));
    wider.is_loose |= other.is_loose;
    return wider;
}

void Solver::keep(Region region, Regions& out) const {
    while (!out.empty() && out.back().is_loose == region.is_loose) {
        if (out.back().covers(region)) {
            return;
        }
        region = stretch(region, out.back()).value_or(region);
        if (!region.covers(out.back())) {
            break;
        }
        out.pop_back();
    }
    out.push_back(std::move(region));
}

void Solver::solve(TermId id, Interval wanted, const Region& region, Regions& out) {
    const Term& term = model_.terms[id];
    if (work_left_ < 0) {
        keep({region.limits, true}, out);
        return;
    }
    const Interval values = range(id, region);
    const std::size_t work = region.bulk() + term.size / 256;
    work_ += work;
    work_left_ -= static_cast<int>(work);
    wanted = snap(wanted, term.kind);
    if (wanted.meet(values).empty()) {
        return;
    }
    if (wanted.covers(values)) {
        keep(region, out);
    } else if (term.is == Term::Is::Read) {
        keep(with(region, term.slot, wanted.meet(values)), out);
    } else if (term.is == Term::Is::Opaque || divisions_left_ == 0) {
        keep({region.limits, true}, out);
    } else {
        --divisions_left_;
        if (!solve_operation(term, wanted, region, out)) {
            split(id, wanted, region, out);
        }
    }
}

void Solver::solve_both(TermId first, Interval one, TermId second, Interval other, const Region& region, Regions& out) {
    Regions partial;
    solve(first, one, region, partial);
    for (const Region& part : partial) {
        solve(second, other, part, out);
    }
}

bool Solver::solve_operation(const Term& term, Interval wanted, const Region& region, Regions& out) {
    const bool truth = wanted.has(1);
    if (term.op == Op::Not || (term.op == Op::Done && term.is == Term::Is::Operation)) {
        solve(term.left, term.op == Op::Not ? Interval{1 - wanted.high, 1 - wanted.low} : wanted, region, out);
        return true;
    }
    if (term.op == Op::And || term.op == Op::Or || term.op == Op::Min || term.op == Op::Max) {
        // One operand gives the result, and the other must not outdo it.
        const bool is_least = term.op == Op::And || term.op == Op::Min;
        const Interval rest = is_least ? Interval{wanted.low, endless} : Interval{-endless, wanted.high};
        solve_both(term.left, wanted, term.right, rest, region, out);
        if (term.kind != Kind::Bool || truth != is_least) {
            solve_both(term.right, wanted, term.left, rest, region, out);
        }
        return true;
    }
    if (term.right == none<TermId>) {
        return false;
    }
    if (term.op == Op::Multiply && model_.terms[term.left].kind == Kind::Bool) {
        solve_both(term.left, is_true, term.right, wanted, region, out);
        if (wanted.has(0)) {
            solve(term.left, {0, 0}, region, out);
        }
        return true;
    }
    const bool knows_right = range(term.right, region).is_point();
    const Interval known = range(knows_right ? term.right : term.left, region);
    if (!known.is_point() || !std::isfinite(known.low)) {
        return false;
    }
    const TermId open = knows_right ? term.left : term.right;
    const double number = known.low;
    const Interval under{-endless, std::nextafter(number, -endless)};
    const Interval over{std::nextafter(number, endless), endless};
    if (term.op == Op::Less && truth) {
        solve(open, knows_right ? under : over, region, out);
    } else if (term.op == Op::Less) {
        solve(open, known.join(knows_right ? over : under), region, out);
    } else if (term.op == Op::Equal && truth) {
        solve(open, known, region, out);
    } else if (term.op == Op::Equal) {
        solve(open, under, region, out);
        solve(open, over, region, out);
    } else if (term.kind == Kind::Int && (term.op == Op::Add || (term.op == Op::Subtract && knows_right))) {
        const double shift = term.op == Op::Add ? -number : number;
        solve(open, {wanted.low + shift, wanted.high + shift}, region, out);
    } else {
        return false;
    }
    return true;
}

/// Halves the narrowest slot: once that is one value, what is left can often be solved directly.
void Solver::split(TermId id, Interval wanted, const Region& region, Regions& out) {
    std::optional<Limit> narrowest;
    for (const SlotId slot : model_.terms.reads({id})) {
        const Interval values = values_in(region, slot);
        if (!values.is_point() &&
            (!narrowest || values.high - values.low < narrowest->values.high - narrowest->values.low)) {
            narrowest = {slot, values};
        }
    }
    const Kind kind = narrowest ? model_.slots[narrowest->slot].type.kind : Kind::Unknown;
    const bool is_ordered = kind == Kind::Bool || kind == Kind::Int || kind == Kind::Float || kind == Kind::Enum;
    // A counter's interval has no end, and could be halved for ever.
    if (!narrowest || !is_ordered || (kind == Kind::Int && narrowest->values.meet(every_int).empty())) {
        keep({region.limits, true}, out);
        return;
    }
    const double middle = middle_of(narrowest->values, kind);
    solve(id, wanted, with(region, narrowest->slot, {narrowest->values.low, middle}), out);
    solve(id, wanted, with(region, narrowest->slot, {above(middle, kind), narrowest->values.high}), out);
}

} // namespace plotc::verify
