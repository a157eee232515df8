#include "verify/net.hpp"

#include "base/digraph.hpp"

namespace plotc::verify {
namespace {

Ratio weight_of(const Weights& weights, PlaceId place) {
    const auto found = weights.find(place);
    return found != weights.end() ? found->second : Ratio();
}

} // namespace

Net::Net(const Inquiry& inquiry, const Accounts& slot_accounts, std::vector<bool> is_left_out)
    : accounts(slot_accounts), inquiry_(inquiry), model_(inquiry.model), is_left_out_(std::move(is_left_out)),
      place_count_(accounts.places()) {
    std::vector<Digraph::Edge> links;
    for (const EdgeId id : model_.edges.ids()) {
        is_left_out_[raw(id)] = is_left_out_[raw(id)] || accounts.ways_of(id).empty();
        if (has(id)) {
            links.push_back({raw(model_.edges[id].from), raw(model_.edges[id].to)});
        }
    }
    levels_ = find_components(Digraph(model_.spots.size(), links)).of;
    place_spots();
    add_steps();
}

void Net::place_spots() {
    std::vector<Digraph::Edge> quiet;
    for (const EdgeId id : model_.edges.ids()) {
        if (has(id) && accounts.is_quiet(id)) {
            quiet.push_back({raw(model_.edges[id].from), raw(model_.edges[id].to)});
        }
    }
    const Components loops = find_components(Digraph(model_.spots.size(), quiet));
    // A loop joins the place that all its ways in come from, if they change nothing. Those loops are earlier.
    std::vector<PlaceId> places(loops.is_cycle.size(), none<PlaceId>);
    for (auto spot = loops.order.rbegin(); spot != loops.order.rend();) {
        const std::uint32_t loop = loops.of[*spot];
        std::set<PlaceId> sources;
        for (; spot != loops.order.rend() && loops.of[*spot] == loop; ++spot) {
            for (const EdgeId id : model_.spots[SpotId{*spot}].in) {
                if (const std::uint32_t from = loops.of[raw(model_.edges[id].from)]; has(id) && from != loop) {
                    sources.insert(accounts.is_quiet(id) ? places[from] : none<PlaceId>);
                }
            }
            if (SpotId{*spot} == model_.start) {
                sources.insert(none<PlaceId>);
            }
        }
        const bool joins = sources.size() == 1 && !sources.contains(none<PlaceId>);
        places[loop] = joins ? *sources.begin() : make_id<PlaceId>(place_count_++);
    }
    for (const SpotId spot : model_.spots.ids()) {
        places_.add(places[loops.of[raw(spot)]]);
        // An old save can come in after any line, which makes no junction of it.
        const auto ways_in =
            std::ranges::count_if(model_.spots[spot].in, [&](EdgeId id) { return !model_.edges[id].crosses; });
        is_junction_.add(model_.is_hub(spot) || (loops.is_cycle[loops.of[raw(spot)]] && ways_in > 1));
    }
}

void Net::add_steps() {
    std::set<Gains> known;
    for (const EdgeId id : model_.edges.ids()) {
        const PlaceId from = places_[model_.edges[id].from];
        const PlaceId to = places_[model_.edges[id].to];
        for (Gains step : has(id) ? std::span(accounts.ways_of(id)) : std::span<const Gains>()) {
            if (from != to) {
                step.insert(step.end(), {{from, -1}, {to, 1}});
            }
            if (!step.empty() && known.insert(step).second) {
                steps_.push_back(std::move(step));
                edges_.push_back(id);
            }
        }
    }
}

/// A slot that may end with any of several cases gets a place more, and `tallies` that move each of those tokens there.
Needs Net::needs_of(const Playthrough& from, const Target& target, std::vector<Gains>& tallies) const {
    Needs needs(place_count_, 0);
    const auto need_more = [&](PlaceId place, std::int64_t amount) {
        needs[place] = needs[place].value_or(0) + amount;
    };
    need_more(places_[target.spot], 1);
    need_more(places_[from.spot()], -1);
    for (const SlotId slot : model_.slots.ids()) {
        const Account& account = accounts[slot];
        const Interval wanted = inquiry_.solver.values_in(target.region, slot);
        const double held = model_.slots[slot].is_stored() ? from.read(slot).value_or(0) : 0;
        if (account.plus != none<PlaceId>) {
            needs[account.plus] = countable(wanted.low - held);
        }
        if (account.minus != none<PlaceId>) {
            needs[account.minus] = countable(held - wanted.high);
        }
        if (account.untouched != none<PlaceId> && !account.is_only_first(wanted, model_.slots[slot].first)) {
            needs[account.untouched] = std::nullopt;
        }
        const PlaceId tally =
            !account.cases.empty() && target.region.find(slot) != nullptr ? needs.add(1) : none<PlaceId>;
        for (std::size_t i = 0; i < account.cases.size(); ++i) {
            needs[account.place_of(i)] = account.cases[i] == held ? -1 : 0;
            if (tally != none<PlaceId> && wanted.has(account.cases[i])) {
                tallies.push_back({{account.place_of(i), -1}, {tally, 1}});
            }
        }
    }
    return needs;
}

bool Net::refutes(const Target& target, const std::function<bool(std::size_t)>& may_work) {
    // A sum that rests on what already holds at the start would serve this target alone, so that comes second.
    Target changed = target;
    std::erase_if(changed.region.limits,
                  [&](const Limit& limit) { return limit.values.has(model_.slots[limit.slot].first); });
    const auto look_for_sum = [&](const Target& asked) {
        const Needs needs = needs_of(Playthrough(model_), asked, steps_);
        Solution solution = solve_counts(steps_, needs, may_work);
        steps_.resize(edges_.size());
        if (solution.refutation) {
            learn(std::move(*solution.refutation));
        }
    };
    look_for_sum(changed);
    if (changed.region.limits.size() < target.region.limits.size() && !excludes(target)) {
        look_for_sum(target);
    }
    return excludes(target);
}

std::optional<Plan> Net::plan(const Playthrough& from, const Target& target,
                              const std::function<bool(std::size_t)>& may_work) const {
    // Counts would happily go round a loop that lies behind, or beyond the target.
    std::vector<Gains> steps = steps_;
    const std::uint32_t highest = level_of(from.spot());
    for (std::size_t step = 0; step < steps.size(); ++step) {
        if (const Edge& edge = model_.edges[edges_[step]];
            level_of(edge.from) > highest || level_of(edge.to) < level_of(target.spot)) {
            steps[step].clear();
        }
    }
    const Needs needs = needs_of(from, target, steps);
    const Solution solution = solve_counts(steps, needs, may_work);
    if (!solution.counts) {
        return std::nullopt;
    }
    Plan counts;
    for (const auto& [step, count] : *solution.counts) {
        if (step < edges_.size() && !accounts.is_quiet(edges_[step])) {
            counts[edges_[step]] += count.rounded_up();
        }
    }
    return counts;
}

/// Nothing if there is no least.
std::optional<Ratio> Net::least_worth(const Weights& weights, SlotId slot, Interval values) const {
    const Account& account = accounts[slot];
    if (weight_of(weights, account.untouched).sign() != 0 && !account.is_only_first(values, model_.slots[slot].first)) {
        return std::nullopt;
    }
    std::optional<Ratio> least;
    for (std::size_t i = 0; i < account.cases.size(); ++i) {
        if (const Ratio worth = weight_of(weights, account.place_of(i)); values.has(account.cases[i])) {
            least = least ? std::min(*least, worth) : worth;
        }
    }
    const Ratio weight = weight_of(weights, account.plus) - weight_of(weights, account.minus);
    if (weight.sign() == 0) {
        return least.value_or(Ratio());
    }
    const std::optional<std::int64_t> end = countable(weight.sign() > 0 ? values.low : values.high);
    return end ? std::optional(weight * Ratio(*end)) : std::nullopt;
}

/// The simplex is not trusted: only what is worked out here from the weights and the steps counts.
void Net::learn(Weights weights) {
    weights.erase(weights.lower_bound(make_id<PlaceId>(place_count_)), weights.end());
    std::set<SlotId> slots;
    for (const auto& [place, weight] : weights) {
        slots.insert(accounts.owner_of(place));
    }
    slots.erase(none<SlotId>);
    try {
        Invariant invariant{{}, weight_of(weights, places_[model_.start]), {}};
        for (const SlotId slot : slots) {
            const double first = model_.slots[slot].first;
            const std::optional<Ratio> at_start = least_worth(weights, slot, {first, first});
            const std::optional<Ratio> least = least_worth(weights, slot, inquiry_.solver.values_in({}, slot));
            if (!at_start) {
                return;
            }
            invariant.room = invariant.room + *at_start - least.value_or(Ratio());
            if (!least) {
                invariant.bottomless.push_back(slot);
            }
        }
        if (never_rises(weights, steps_)) {
            invariant.weights = std::move(weights);
            invariants_.push_back(std::move(invariant));
        }
    } catch (const std::overflow_error&) {
        // What cannot be checked is not believed.
    }
}

bool Net::excludes(const Invariant& invariant, const Target& target) const {
    if (std::ranges::any_of(invariant.bottomless, [&](SlotId slot) { return target.region.find(slot) == nullptr; })) {
        return false;
    }
    Ratio rise = weight_of(invariant.weights, places_[target.spot]);
    for (const auto& [slot, values] : target.region.limits) {
        const std::optional<Ratio> least = least_worth(invariant.weights, slot, values);
        if (!least) {
            return false;
        }
        rise =
            rise + *least - least_worth(invariant.weights, slot, inquiry_.solver.values_in({}, slot)).value_or(Ratio());
    }
    return rise > invariant.room;
}

bool Net::excludes(const Target& target) const {
    const auto misses_every_case = [&](const Limit& limit) {
        const std::vector<double>& cases = accounts[limit.slot].cases;
        return !cases.empty() && std::ranges::none_of(cases, [&](double one) { return limit.values.has(one); });
    };
    try {
        return std::ranges::any_of(target.region.limits, misses_every_case) ||
               std::ranges::any_of(invariants_, [&](const Invariant& one) { return excludes(one, target); });
    } catch (const std::overflow_error&) {
        return false;
    }
}

} // namespace plotc::verify
