#include "verify/backtrack.hpp"

#include <cmath>
#include <deque>
#include <queue>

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
    std::vector<std::uint32_t> by_choice; ///< At an ordered group, the lead that follows each of its edges.
};

class Backtracker::Attempt {
  public:
    Attempt(Backtracker& owner, std::uint64_t& effort)
        : owner_(owner), inquiry_(owner.inquiry_), model_(inquiry_.model), solver_(inquiry_.solver), effort_(effort) {}

    /// Nothing if it has learnt a new state, and should begin again.
    std::optional<Result> run(const std::vector<Target>& targets) {
        for (const Target& target : targets) {
            add({target.spot, target.region, target.edge});
            if (work_ > most_unpaid_work && !pay()) {
                return give_up();
            }
        }
        while (!queue_.empty() && failures_ < most_failures) {
            const std::uint32_t id = std::get<3>(queue_.top());
            queue_.pop();
            if (leads_[id].is_covered) {
                continue;
            }
            if (!pay()) {
                return give_up();
            }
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
    static constexpr std::size_t most_unpaid_work = 30'000; ///< Paying is also when the clock is looked at.
    /// The fewest limits that the first state breaks, then the fewest limits, then the nearest to that state.
    using Rank = std::tuple<std::size_t, std::size_t, double, std::uint32_t>;

    /// For the work so far. False if there is nothing left.
    bool pay() {
        const std::uint64_t cost = 1 + (std::exchange(work_, 0) + solver_.take_work()) / work_per_state;
        if (!inquiry_.spend(cost) || effort_ < cost || bytes_ > most_search_bytes) {
            return false;
        }
        effort_ -= cost;
        return true;
    }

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
        lead.dice = take_dice(model_, lead.region);
        const SpotId spot = lead.spot;
        std::vector<std::uint32_t>& here = at_[spot];
        work_ += here.size() * lead.region.bulk() + (spot == between_runs ? owner_.impossible_.size() : 0);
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
        bool is_met = false;
        if (model_.is_hub(spot) || model_.is_menu(spot)) {
            work_ += 8 * leads_[id].region.limits.size();
            std::optional<Region> part = owner_.played_.unseen_part(spot, leads_[id].region);
            is_met = !part && owner_.played_.find(spot, leads_[id].region) != nullptr;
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
        queue_.push(is_met ? Rank{0, 0, 0, id} : Rank{unmet, region.limits.size(), distance, id});
    }

    /// Gives whether each choice of `group` leads on from `region`, and then adds that as a whole.
    bool add_for_any_order(SpotId group, const Region& region) {
        Lead lead{group, region};
        for (const EdgeId id : model_.spots[group].out) {
            const Edge& edge = model_.edges[id];
            const std::vector<std::uint32_t>& there = at_[edge.to];
            const auto next = std::find_if(there.rbegin(), there.rend(),
                                           [&](std::uint32_t one) { return leads_[one].region.covers(region); });
            const bool leads_on = next != there.rend() && leaves_alone(edge, region);
            if (!leads_on && !inquiry_.rules_out(edge)) {
                return false;
            }
            lead.by_choice.push_back(leads_on ? *next : no_lead);
        }
        add(std::move(lead));
        return true;
    }

    /// False if the effort runs out on the way, as it can when a guard falls into thousands of regions.
    bool expand(std::uint32_t id) {
        const Lead& lead = leads_[id];
        for (const EdgeId edge : owner_.trips_.ways_into(lead.spot, lead.region)) {
            if (const SpotId from = model_.edges[edge].from; is_ordered_group(model_, from) &&
                                                             leaves_alone(model_.edges[edge], lead.region) &&
                                                             add_for_any_order(from, lead.region)) {
                continue;
            }
            for (Region& region : solver_.before(model_.edges[edge], lead.region)) {
                add({model_.edges[edge].from, std::move(region), edge, id});
                if (work_ / work_per_state > effort_ || (work_ > most_unpaid_work && !pay())) {
                    return false;
                }
            }
            if (work_ += solver_.take_work(); work_ > most_unpaid_work && !pay()) {
                return false;
            }
        }
        return true;
    }

    /// Gives the lead that goes on from there.
    std::uint32_t take_any_choice(Playthrough& play, const Lead& lead) {
        for (std::uint32_t i = 0; i < lead.by_choice.size(); ++i) {
            const Edge& edge = model_.edges[following(model_.spots[lead.spot].out.first, i)];
            const std::uint32_t next = lead.by_choice[i];
            if (next != no_lead && may_hold(model_, play, edge.guard) &&
                take_edge(inquiry_, play, edge, lead.region, {}, leads_[next].region)) {
                return next;
            }
        }
        return no_lead;
    }

    Walk follow(Playthrough& play, std::uint32_t id) {
        while (id != no_lead) {
            const Lead& lead = leads_[id];
            ++work_;
            if (!lead.by_choice.empty()) {
                id = take_any_choice(play, lead);
                if (id == no_lead) {
                    return Walk::Lost;
                }
            } else if (lead.edge != none<EdgeId>) {
                if (!take_edge(inquiry_, play, model_.edges[lead.edge], lead.region, lead.dice,
                               lead.next == no_lead ? Region() : leads_[lead.next].region)) {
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
    : inquiry_(inquiry), played_(inquiry.model), trips_(inquiry.model, {between_runs, inquiry.model.start}) {
    // A search that never meets the first state has proved its point, so this one must always be there.
    played_.add(Playthrough(inquiry.model), std::numeric_limits<std::size_t>::max());
}

void Backtracker::remember(const Playthrough& play) { played_.add(play, most_search_bytes / 4); }

std::vector<Target> targets_of(Inquiry& inquiry, const Question& question) {
    std::vector<Target> targets;
    for (const EdgeId id : question.edges) {
        for (Region& region : inquiry.solver.before(inquiry.model.edges[id], {})) {
            targets.push_back({inquiry.model.edges[id].from, std::move(region), id});
        }
    }
    return targets;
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
