#include "verify/trips.hpp"

#include <unordered_set>

namespace plotc::verify {

Trips::Trips(const Model& model, std::set<SpotId> origins, const std::function<bool(EdgeId)>& is_followed)
    : model_(model), origins_(std::move(origins)), writers_(model.slots.size()) {
    for (const EdgeId id : model.edges.ids()) {
        for (const Effect& effect : model.edges[id].effects) {
            if (!is_followed || is_followed(id)) {
                writers_[effect.slot].push_back(id);
            }
        }
    }
}

std::vector<EdgeId> Trips::ways_into(SpotId spot, const Region& region) {
    // Inside a run, a trip that changes nothing may still serve to give the game a turn.
    const auto is_stored = [&](const Limit& limit) { return model_.slots[limit.slot].is_stored(); };
    if (!model_.is_between_runs(spot) && !(model_.is_hub(spot) && std::ranges::all_of(region.limits, is_stored))) {
        return model_.spots[spot].in;
    }
    std::vector<EdgeId> ways = returns_after(spot, none<SlotId>);
    for (const Limit& limit : region.limits) {
        append(ways, std::vector(returns_after(spot, limit.slot)));
    }
    std::ranges::sort(ways);
    ways.erase(std::unique(ways.begin(), ways.end()), ways.end());
    return ways;
}

const std::vector<EdgeId>& Trips::returns_after(SpotId hub, SlotId slot) {
    const auto [found, is_new] = returns_.try_emplace({hub, slot});
    std::vector<EdgeId> pending = is_new && slot != none<SlotId> ? writers_[slot] : std::vector<EdgeId>();
    for (const SpotId origin : origins_) {
        for (const EdgeId id :
             is_new&& slot == none<SlotId> && hub != origin ? model_.spots[origin].out : IdRange<EdgeId>()) {
            pending.push_back(id);
        }
    }
    std::unordered_set<SpotId> visited(origins_.begin(), origins_.end());
    while (!pending.empty()) {
        const EdgeId id = pending.back();
        pending.pop_back();
        const SpotId to = model_.edges[id].to;
        if (to == hub) {
            found->second.push_back(id);
        } else if (visited.insert(to).second) {
            for (const EdgeId out : model_.spots[to].out) {
                pending.push_back(out);
            }
        }
    }
    return found->second;
}

bool is_ordered_group(const Model& model, SpotId spot) {
    return model.spots[spot].site != none<SiteId> &&
           model.bundle.steps[model.frame_of(spot).step].order() != Order::Random;
}

bool leaves_alone(const Edge& edge, const Region& region) {
    return !edge.yields && std::ranges::none_of(
                               edge.effects, [&](const Effect& effect) { return region.find(effect.slot) != nullptr; });
}

} // namespace plotc::verify
