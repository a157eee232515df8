#include "verify/backtrack.hpp"

#include "plotc/player.hpp"

#include <cmath>
#include <deque>
#include <queue>
#include <unordered_set>

namespace plotc::verify {

constexpr std::uint32_t no_lead = 0xFFFFFFFFU;

/// A region from which the target can be reached: by `edge`, or by being in `next` or `other` already.
struct Lead {
    SpotId spot{};
    Region region;
    EdgeId edge = none<EdgeId>;
    std::uint32_t next = no_lead;
    std::uint32_t other = no_lead;
    std::vector<Limit> dice;
    bool is_covered = false;
};

namespace {

/// Makes the decisions that a lead calls for. Which die is which is not known, so later tries mix them up.
class Guide final : public Decider {
  public:
    Guide(const Model& model, const Lead& lead, std::uint32_t attempt)
        : model_(model), lead_(lead), attempt_(attempt), dice_(attempt) {}

    std::size_t pick(std::span<const std::uint32_t> open, bool /*is_entry*/) override {
        return static_cast<std::size_t>(std::ranges::find(open, raw(model_.edges[lead_.edge].member)) - open.begin()) %
               open.size();
    }

    std::int32_t roll(std::int32_t low, std::int32_t high) override {
        const Interval faces{static_cast<double>(low), static_cast<double>(high)};
        if (!lead_.dice.empty() && dice_.next() % 4 != 0) {
            return static_cast<std::int32_t>(
                faces.nearest_to(lead_.dice[dice_.next() % lead_.dice.size()].values.nearest_to(low)));
        }
        return dice_.between(low, high);
    }

    Value supply(const Input& input) override {
        const Slots& slots = model_.slots;
        const Type& type = type_of(model_.bundle, input);
        const SlotId slot =
            slots.find(input.is_call ? Slot::Is::Call : Slot::Is::Extern, none<InstanceId>, input.id, input.arguments);
        const Interval* wanted = lead_.region.find(slot);
        for (const Limit& die : lead_.dice) {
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

  private:
    const Model& model_;
    const Lead& lead_;
    std::uint32_t attempt_;
    SplitMix64 dice_;
};

} // namespace

class Backtracker::Attempt {
  public:
    Attempt(Backtracker& owner, std::uint64_t& effort)
        : owner_(owner), inquiry_(owner.inquiry_), model_(inquiry_.model), solver_(inquiry_.solver), effort_(effort) {}

    /// Nothing if it has learnt a new state, and should begin again.
    std::optional<Result> run(const std::vector<Target>& targets) {
        for (const Target& target : targets) {
            add({target.spot, target.region, target.edge});
        }
        while (!queue_.empty() && failures_ < most_failures) {
            const std::uint32_t id = std::get<3>(queue_.top());
            queue_.pop();
            if (leads_[id].is_covered) {
                continue;
            }
            const std::uint64_t cost = 1 + (std::exchange(work_, 0) + solver_.take_work()) / work_per_state;
            if (effort_ < cost || bytes_ > most_search_bytes || !inquiry_.spend(cost)) {
                return give_up();
            }
            effort_ -= cost;
            if (const Playthrough* known = owner_.played_.find(leads_[id].spot, leads_[id].region)) {
                Playthrough play = *known;
                if (const Walk walk = follow(play, id); walk != Walk::Lost) {
                    return walk == Walk::Arrived ? std::optional(Result{Question::Answer::Yes, std::move(play)})
                                                 : std::nullopt;
                }
                ++failures_;
            }
            if (!expand(id)) {
                inquiry_.spend(work_ / work_per_state);
                return give_up();
            }
        }
        if (failures_ > 0 || model_.is_cut_short) {
            return give_up();
        }
        constexpr std::size_t most_kept = 2000;
        for (const std::uint32_t id : at_[between_runs]) {
            if (owner_.impossible_.size() < most_kept) {
                owner_.impossible_.push_back(leads_[id].region);
            }
        }
        return Result{Question::Answer::No};
    }

  private:
    enum class Walk : std::uint8_t { Arrived, Learnt, Lost };
    static constexpr int most_failures = 20;
    static constexpr std::size_t work_per_state = 32;
    /// The fewest limits that the first state breaks, then the fewest limits, then the nearest to that state.
    using Rank = std::tuple<std::size_t, std::size_t, double, std::uint32_t>;

    Result give_up() {
        for (const Lead& lead : leads_) {
            for (const Limit& limit : lead.region.limits) {
                ++inquiry_.blame[limit.slot];
            }
            if (lead.region.is_loose && lead.edge != none<EdgeId>) {
                for (const SlotId slot : model_.terms.reads({model_.edges[lead.edge].guard})) {
                    ++inquiry_.blame[slot];
                }
            }
        }
        return {};
    }

    std::uint32_t store(Lead lead) {
        bytes_ += sizeof(Lead) + 64 + (lead.region.limits.size() + lead.dice.size()) * sizeof(Limit);
        leads_.push_back(std::move(lead));
        return static_cast<std::uint32_t>(leads_.size() - 1);
    }

    void add(Lead lead) {
        const auto is_die = [&](const Limit& limit) { return model_.slots[limit.slot].is_fleeting(); };
        std::ranges::copy_if(lead.region.limits, std::back_inserter(lead.dice), is_die);
        std::erase_if(lead.region.limits, is_die);
        const SpotId spot = lead.spot;
        std::vector<std::uint32_t>& here = at_[spot];
        work_ += here.size() + (spot == between_runs ? owner_.impossible_.size() : 0);
        if (std::ranges::any_of(here, [&](std::uint32_t id) { return leads_[id].region.covers(lead.region); }) ||
            (spot == between_runs &&
             std::ranges::any_of(owner_.impossible_, [&](const Region& one) { return one.covers(lead.region); }))) {
            return;
        }
        std::uint32_t id = store(std::move(lead));
        // The two arms of a branch give regions that differ only in its guard. Apart, they would double at each one.
        for (auto other = here.rbegin(); other != here.rend(); ++other) {
            if (std::optional<Region> wider = solver_.stretch(leads_[id].region, leads_[*other].region)) {
                id = store({spot, std::move(*wider), none<EdgeId>, id, *other});
            }
        }
        if (model_.is_hub(spot) || model_.is_menu(spot)) {
            work_ += 8 * leads_[id].region.limits.size();
            std::optional<Region> part = owner_.played_.unseen_part(spot, leads_[id].region);
            if (part && part->limits.size() < leads_[id].region.limits.size()) {
                id = store({spot, std::move(*part), none<EdgeId>, id});
            }
        }
        const Region& region = leads_[id].region;
        std::erase_if(here,
                      [&](std::uint32_t old) { return leads_[old].is_covered = region.covers(leads_[old].region); });
        here.push_back(id);
        std::size_t unmet = 0;
        double distance = 0;
        for (const Limit& limit : region.limits) {
            if (const Slot& slot = model_.slots[limit.slot]; slot.is_stored() && !limit.values.has(slot.first)) {
                ++unmet;
                distance += std::abs(limit.values.nearest_to(slot.first) - slot.first);
            }
        }
        queue_.emplace(unmet, region.limits.size(), distance, id);
    }

    /// False if the effort runs out on the way, as it can when a guard falls into thousands of regions.
    bool expand(std::uint32_t id) {
        const Lead& lead = leads_[id];
        // A trip from a hub and back that changes nothing in the region was begun in it too. Inside a run, such a
        // trip may still serve to give the game a turn.
        const bool skips_trips =
            lead.spot == between_runs ||
            (model_.is_hub(lead.spot) && std::ranges::all_of(lead.region.limits, [&](const Limit& limit) {
                 return model_.slots[limit.slot].is_stored();
             }));
        std::vector<EdgeId> returns;
        if (skips_trips) {
            returns = owner_.returns_after(lead.spot, none<SlotId>);
            for (const Limit& limit : lead.region.limits) {
                append(returns, std::vector(owner_.returns_after(lead.spot, limit.slot)));
            }
            std::ranges::sort(returns);
            returns.erase(std::unique(returns.begin(), returns.end()), returns.end());
        }
        for (const EdgeId edge : skips_trips ? returns : model_.spots[lead.spot].in) {
            for (Region& region : solver_.before(model_.edges[edge], lead.region)) {
                add({model_.edges[edge].from, std::move(region), edge, id});
                if (work_ / work_per_state > effort_) {
                    return false;
                }
            }
        }
        return true;
    }

    bool take_edge(Playthrough& play, const Lead& lead) {
        constexpr std::uint32_t most_tries = 200;
        const Edge& edge = model_.edges[lead.edge];
        for (std::uint32_t attempt = 0; attempt < most_tries && !play.is_over(); ++attempt) {
            Playthrough trial = play;
            Guide guide(model_, lead, attempt);
            const Turn turn = trial.advance(guide);
            inquiry_.note(trial, turn);
            const auto is_met = [&](Goal goal) { return std::ranges::find(turn.goals, goal) != turn.goals.end(); };
            if (trial.spot() == edge.to && std::ranges::all_of(edge.goals, is_met) &&
                (lead.next == no_lead || fits(trial, leads_[lead.next].region))) {
                play = std::move(trial);
                return true;
            }
            if (trial.history().size() == play.history().size()) {
                break;
            }
        }
        return false;
    }

    Walk follow(Playthrough& play, std::uint32_t id) {
        while (id != no_lead) {
            const Lead& lead = leads_[id];
            ++work_;
            if (lead.edge != none<EdgeId>) {
                if (!take_edge(play, lead)) {
                    return Walk::Lost;
                }
                id = lead.next;
            } else if (lead.next == no_lead || fits(play, leads_[lead.next].region)) {
                id = lead.next;
            } else if (lead.other != no_lead) {
                id = lead.other;
            } else {
                return owner_.played_.add(play, most_search_bytes) ? Walk::Learnt : Walk::Lost;
            }
        }
        return Walk::Arrived;
    }

    Backtracker& owner_;
    Inquiry& inquiry_;
    const Model& model_;
    Solver& solver_;
    std::uint64_t& effort_;
    std::deque<Lead> leads_;
    std::unordered_map<SpotId, std::vector<std::uint32_t>> at_;
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> queue_;
    std::size_t work_ = 0;
    std::size_t bytes_ = 0;
    int failures_ = 0;
};

Backtracker::Backtracker(Inquiry& inquiry)
    : inquiry_(inquiry), played_(inquiry.model), writers_(inquiry.model.slots.size()) {
    // A search that never meets the first state has proved its point, so this one must always be there.
    played_.add(Playthrough(inquiry.model), std::numeric_limits<std::size_t>::max());
    for (const EdgeId id : inquiry.model.edges.ids()) {
        for (const Effect& effect : inquiry.model.edges[id].effects) {
            writers_[effect.slot].push_back(id);
        }
    }
}

void Backtracker::remember(const Playthrough& play) { played_.add(play, most_search_bytes / 4); }

const std::vector<EdgeId>& Backtracker::returns_after(SpotId hub, SlotId slot) {
    const auto [found, is_new] = returns_.try_emplace({hub, slot});
    std::vector<EdgeId> pending = is_new && slot != none<SlotId> ? writers_[slot] : std::vector<EdgeId>();
    if (is_new && slot == none<SlotId> && hub != between_runs) {
        for (const EdgeId id : inquiry_.model.spots[between_runs].out) {
            pending.push_back(id);
        }
    }
    std::unordered_set<SpotId> visited{between_runs};
    while (!pending.empty()) {
        const EdgeId id = pending.back();
        pending.pop_back();
        const SpotId to = inquiry_.model.edges[id].to;
        if (to == hub) {
            found->second.push_back(id);
        } else if (visited.insert(to).second) {
            for (const EdgeId out : inquiry_.model.spots[to].out) {
                pending.push_back(out);
            }
        }
    }
    return found->second;
}

Backtracker::Result Backtracker::reach(const std::vector<Target>& targets, std::uint64_t effort) {
    while (true) {
        if (std::optional<Result> result = Attempt(*this, effort).run(targets)) {
            if (result->play) {
                played_.add(*result->play, most_search_bytes / 2);
            }
            return std::move(*result);
        }
    }
}

} // namespace plotc::verify
