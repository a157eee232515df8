#include "verify/accounts.hpp"

#include <bit>
#include <deque>

namespace plotc::verify {
namespace {

/// So that a set of them is one word.
constexpr std::size_t most_cases = 64;
constexpr std::size_t most_ways = 64;

constexpr std::uint64_t only(std::size_t index) { return std::uint64_t{1} << index; }

/// How far above what `slot` holds the int `id` can be.
Interval excess_of(const Terms& terms, TermId id, SlotId slot, const std::function<Interval(SlotId)>& range_of) {
    const Term& term = terms[id];
    const auto minus = [](Interval left, Interval right) {
        return Interval{left.low - right.high, left.high - right.low};
    };
    Interval excess = minus(terms.range(id, range_of), range_of(slot));
    if (term.slot == slot) {
        return {0, 0};
    }
    if (term.kind != Kind::Int) {
        return excess;
    }
    if (term.op == Op::Add) {
        for (const auto& [own, other] : {std::pair{term.left, term.right}, std::pair{term.right, term.left}}) {
            const Interval added = terms.range(other, range_of);
            excess = excess.meet(minus(excess_of(terms, own, slot, range_of), {-added.high, -added.low}));
        }
    } else if (term.op == Op::Subtract) {
        excess = excess.meet(minus(excess_of(terms, term.left, slot, range_of), terms.range(term.right, range_of)));
    } else if (term.op == Op::Min || term.op == Op::Max) {
        const Interval left = excess_of(terms, term.left, slot, range_of);
        const Interval right = excess_of(terms, term.right, slot, range_of);
        excess =
            excess.meet(term.op == Op::Min ? Interval{std::min(left.low, right.low), std::min(left.high, right.high)}
                                           : Interval{std::max(left.low, right.low), std::max(left.high, right.high)});
    }
    return excess;
}

} // namespace

std::optional<std::int64_t> countable(double number) {
    return std::abs(number) <= 0x1p33 ? std::optional(static_cast<std::int64_t>(number)) : std::nullopt;
}

Accounts::Accounts(const Inquiry& inquiry) : inquiry_(inquiry), model_(inquiry.model), accounts_(model_.slots.size()) {
    open_accounts();
    for (const Edge& edge : model_.edges) {
        ways_.add(find_ways(edge));
    }
}

void Accounts::open_accounts() {
    Table<SlotId, std::set<double>> constants(model_.slots.size());
    Table<SlotId, bool> is_computed(model_.slots.size(), false);
    Table<SlotId, Interval> changes(model_.slots.size(), {0, 0});
    for (const Edge& edge : model_.edges) {
        for (const Effect& effect : edge.effects) {
            if (const Term& value = model_.terms[effect.value]; value.is == Term::Is::Constant) {
                constants[effect.slot].insert(value.values.low);
            } else {
                is_computed[effect.slot] = true;
            }
            if (inquiry_.matters[effect.slot] && model_.slots[effect.slot].type.kind == Kind::Int) {
                changes[effect.slot] = changes[effect.slot].join(change_by(edge, effect));
            }
        }
    }
    for (const SlotId id : model_.slots.ids()) {
        const Slot& slot = model_.slots[id];
        Account& account = accounts_[id];
        const bool is_never_reset = constants[id].insert(slot.first).second;
        if (!inquiry_.matters[id] || !slot.is_stored()) {
            continue;
        }
        if (!is_computed[id] && constants[id].size() <= most_cases) {
            account = {{constants[id].begin(), constants[id].end()}, owners_.next_id()};
            owners_.rows().resize(owners_.size() + account.cases.size(), id);
            account.untouched = is_never_reset ? owners_.add(id) : none<PlaceId>;
        } else if (slot.type.kind == Kind::Int) {
            account.plus = countable(changes[id].high) ? owners_.add(id) : none<PlaceId>;
            account.minus = countable(changes[id].low) ? owners_.add(id) : none<PlaceId>;
        }
    }
}

Interval Accounts::change_by(const Edge& edge, const Effect& effect) const {
    if (const std::optional<double> step = model_.terms.step_of(effect.value, effect.slot)) {
        return {*step, *step};
    }
    const Interval bounds = inquiry_.solver.values_in({}, effect.slot);
    const Interval held = held_before(model_, edge, effect.slot).meet(bounds);
    const Interval change = excess_of(model_.terms, effect.value, effect.slot, [&](SlotId slot) {
        return slot == effect.slot && !held.empty() ? held : inquiry_.solver.values_in({}, slot);
    });
    return {std::floor(change.low), std::ceil(change.high)};
}

std::size_t Accounts::case_written(const Effect& effect) const {
    const std::vector<double>& cases = accounts_[effect.slot].cases;
    return static_cast<std::size_t>(std::ranges::lower_bound(cases, model_.terms[effect.value].values.low) -
                                    cases.begin());
}

std::uint64_t Accounts::cases_allowed(const Edge& edge, SlotId slot) const {
    const std::vector<double>& cases = accounts_[slot].cases;
    std::uint64_t allowed = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto range_of = [&](SlotId read) {
            return read == slot ? Interval{cases[i], cases[i]} : inquiry_.solver.values_in({}, read);
        };
        allowed |= model_.terms.range(edge.guard, range_of).high > 0 ? only(i) : 0;
    }
    return allowed;
}

/// To judge by the guards and the writes on the ways there, as far back as it is cheap to look.
std::uint64_t Accounts::cases_before(const Edge& edge, SlotId slot) const {
    std::size_t edges_left = 300;
    std::uint64_t possible = 0;
    std::map<SpotId, std::uint64_t> followed;
    std::deque<std::pair<SpotId, std::uint64_t>> pending{{edge.from, cases_allowed(edge, slot)}};
    while (!pending.empty()) {
        const SpotId spot = pending.front().first;
        const std::uint64_t cases = pending.front().second & ~possible & ~followed[spot];
        const std::vector<EdgeId>& ways_in = model_.spots[spot].in;
        pending.pop_front();
        followed[spot] |= cases;
        // Past a hub lies the whole story, which is worth a look only while no guard has said anything.
        if (cases == 0 || model_.is_between_runs(spot) || ways_in.size() > edges_left ||
            (model_.is_hub(spot) && std::has_single_bit(cases))) {
            possible |= cases;
            continue;
        }
        edges_left -= ways_in.size();
        for (const EdgeId id : ways_in) {
            const Edge& earlier = model_.edges[id];
            if (const auto write = std::ranges::find(earlier.effects, slot, &Effect::slot);
                write != earlier.effects.end()) {
                possible |= cases & only(case_written(*write));
            } else {
                pending.emplace_back(earlier.from,
                                     earlier.guard == always ? cases : cases & cases_allowed(earlier, slot));
            }
        }
    }
    return possible;
}

std::vector<Gains> Accounts::find_ways(const Edge& edge) const {
    if (model_.terms.range(edge.guard, [&](SlotId read) { return inquiry_.solver.values_in({}, read); }).high == 0) {
        return {};
    }
    std::vector<Gains> ways(1);
    const auto add_to_all = [&](PlaceId place, double amount) {
        for (Gains& way : place != none<PlaceId> && amount != 0 ? std::span(ways) : std::span<Gains>()) {
            way.push_back({place, static_cast<std::int64_t>(amount)});
        }
    };
    for (const Effect& effect : edge.effects) {
        const Account& account = accounts_[effect.slot];
        if (account.plus != none<PlaceId> || account.minus != none<PlaceId>) {
            const Interval change = change_by(edge, effect);
            add_to_all(account.plus, change.high);
            add_to_all(account.minus, -change.low);
        }
        if (account.cases.empty()) {
            continue;
        }
        const std::uint64_t overwritten = cases_before(edge, effect.slot);
        add_to_all(account.place_of(case_written(effect)), 1);
        add_to_all(account.untouched, -1);
        // If it may overwrite a value with itself, it need take no token, and leaving one too many is safe.
        if ((overwritten & only(case_written(effect))) != 0 ||
            ways.size() * static_cast<std::size_t>(std::popcount(overwritten)) > most_ways) {
            continue;
        }
        for (const Gains& way : std::exchange(ways, {})) {
            for (std::size_t i = 0; i < account.cases.size(); ++i) {
                if ((overwritten & only(i)) != 0) {
                    ways.emplace_back(way).push_back({account.place_of(i), -1});
                }
            }
        }
    }
    return ways;
}

} // namespace plotc::verify
