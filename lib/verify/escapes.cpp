#include "verify/escapes.hpp"

namespace plotc::verify {

Escapes::Escapes(Inquiry& inquiry, Exits exits, std::uint64_t effort)
    : inquiry_(inquiry), model_(inquiry.model), exits_(std::move(exits)), effort_(effort),
      loops_(model_.spots.size(), 0), regions_(model_.spots.size()), is_free_(model_.spots.size(), false),
      unsettled_(model_.spots.size(), 0), is_doubtful_(model_.spots.size(), false) {
    if (exits_.includes_leaving_loops) {
        find_loops();
    }
    if (exits_.only_from != none<SpotId>) {
        trips_.emplace(model_, std::set{exits_.only_from}, [&](EdgeId id) { return stays(id); });
    }
    // In a run some edge can always be taken, so a spot is free if all of them lead out. But there may be no entry
    // left to start.
    unsettled_[between_runs] = 1;
    for (const EdgeId id : model_.edges.ids()) {
        unsettled_[model_.edges[id].from] += stays(id) ? 1 : 0;
    }
    for (const Target& exit : exits_.states) {
        add({exit.spot, exit.region});
    }
    for (const SpotId spot : model_.spots.ids()) {
        if (unsettled_[spot] == 0) {
            add({spot});
        }
    }
    for (const EdgeId id : model_.edges.ids()) {
        if (leaves(id) && model_.edges[id].guard == always) {
            add({model_.edges[id].from});
        }
    }
    spread();
    for (const EdgeId id : model_.edges.ids()) {
        if (leaves(id)) {
            pull(id, unrelated);
        }
    }
    spread();
}

void Escapes::find_loops() {
    std::vector<Digraph::Edge> links;
    for (const EdgeId id : model_.edges.ids()) {
        if (exits_.edges[id] == Exits::Is::Plain) {
            links.push_back({raw(model_.edges[id].from), raw(model_.edges[id].to)});
        }
    }
    loops_ = find_components(Digraph(model_.spots.size(), links)).of;
}

bool Escapes::stays(EdgeId id) const {
    const Edge& edge = model_.edges[id];
    return exits_.edges[id] == Exits::Is::Plain && loops_[raw(edge.from)] == loops_[raw(edge.to)];
}

bool Escapes::is_only_way_on(EdgeId id) const {
    const IdRange<EdgeId> ways = model_.spots[model_.edges[id].from].out;
    for (const EdgeId other : ways) {
        if (other != id && exits_.edges[other] != Exits::Is::RuledOut) {
            return false;
        }
    }
    return ways.size() > 1;
}

bool Escapes::is_head(SpotId spot) const {
    return std::ranges::any_of(model_.spots[spot].in,
                               [&](EdgeId id) { return stays(id) && model_.edges[id].from >= spot; });
}

std::optional<std::vector<Region>> Escapes::without(const std::vector<Region>& rest, const Region& escape,
                                                    std::size_t most) const {
    std::vector<Region> parts;
    for (const Region& region : rest) {
        append(parts, inquiry_.solver.subtract(region, escape));
    }
    if (parts.size() > most || !inquiry_.spend(parts.size() * parts.size() / 64)) {
        return std::nullopt;
    }
    std::vector<Region> widest;
    for (Region& part : parts) {
        if (std::ranges::none_of(widest, [&](const Region& one) { return one.covers(part); })) {
            std::erase_if(widest, [&](const Region& one) { return part.covers(one); });
            widest.push_back(std::move(part));
        }
    }
    return widest;
}

std::optional<std::vector<Region>> Escapes::stuck_at(SpotId spot, std::size_t most) const {
    std::vector<Region> rest(1);
    std::vector<Region> escapes = regions_[spot];
    // A quest that waits for another would double the regions, unless that other is known to be done. So those ways out
    // go first that leave the one region whole.
    for (std::size_t left = SIZE_MAX; escapes.size() < left && inquiry_.spend(escapes.size() / 8);) {
        left = escapes.size();
        std::erase_if(escapes, [&](const Region& escape) {
            std::optional<std::vector<Region>> parts = without(rest, escape, 1);
            if (parts) {
                rest = std::move(*parts);
            }
            return parts.has_value();
        });
    }
    for (const Region& escape : escapes) {
        std::optional<std::vector<Region>> parts = without(rest, escape, most);
        if (!parts) {
            return std::nullopt;
        }
        rest = std::move(*parts);
    }
    return rest;
}

std::set<SlotId> Escapes::slots_needed_near(SpotId spot) const {
    std::set<SlotId> slots;
    for (const Escape& escape : found_) {
        if (loops_[raw(escape.spot)] == loops_[raw(spot)]) {
            std::ranges::transform(escape.region.limits, std::inserter(slots, slots.end()), &Limit::slot);
        }
    }
    return slots;
}

/// Whether `edge` does the same whatever `counter` holds, besides moving it by a constant.
bool Escapes::ignores(const Edge& edge, SlotId counter) const {
    std::vector<TermId> used{edge.guard};
    for (const Effect& effect : edge.effects) {
        if (effect.slot != counter) {
            used.push_back(effect.value);
        } else if (!model_.terms.step_of(effect.value, counter)) {
            return false;
        }
    }
    return !std::ranges::binary_search(model_.terms.reads(std::move(used)), counter);
}

/// If one lap brings a counter nearer to what the way out needs and costs nothing, enough laps do it from any
/// value.
bool Escapes::is_matter_of_laps(const Escape& escape, const Limit& limit) const {
    constexpr int longest_lap = 64;
    if (!model_.slots[limit.slot].is_counter() || (limit.values.low != -endless && limit.values.high != endless)) {
        return false;
    }
    const Escape* at = &escape;
    for (int length = 0; length < longest_lap && at->next != unrelated && ignores(*at->edge, limit.slot); ++length) {
        at = &found_[at->next];
        const Interval* needed = at->region.find(limit.slot);
        if (at->spot == escape.spot && needed != nullptr && escape.region.covers(at->region) &&
            *needed != limit.values && (needed->low == -endless || needed->high == endless)) {
            return true;
        }
    }
    return false;
}

void Escapes::add(Escape escape) {
    const SpotId spot = escape.spot;
    Region& region = escape.region;
    std::vector<Region>& here = regions_[spot];
    std::erase_if(region.limits, [&](const Limit& limit) { return model_.slots[limit.slot].is_fleeting(); });
    work_ += here.size() * region.bulk();
    if (std::ranges::any_of(here, [&](const Region& one) { return one.covers(region); })) {
        return;
    }
    const auto counter =
        std::ranges::find_if(region.limits, [&](const Limit& limit) { return is_matter_of_laps(escape, limit); });
    if (counter != region.limits.end()) {
        region.limits.erase(counter);
        escape.next = unrelated;
    }
    for (auto other = here.rbegin(); other != here.rend(); ++other) {
        if (std::optional<Region> wider = inquiry_.solver.stretch(region, *other)) {
            region = std::move(*wider);
            escape.next = unrelated;
        }
    }
    std::erase_if(here, [&](const Region& one) { return region.covers(one); });
    is_free_[spot] = region.limits.empty();
    here.push_back(region);
    pending_.emplace(region.limits.size(), found_.size());
    bytes_ += 200 + 2 * region.limits.size() * sizeof(Limit);
    found_.push_back(std::move(escape));
}

bool Escapes::gets_out_in_any_order(SpotId group, const Region& region) const {
    for (const EdgeId id : model_.spots[group].out) {
        const Edge& edge = model_.edges[id];
        const auto covers_it = [&](const Region& one) { return one.covers(region); };
        if (stays(id) && !(leaves_alone(edge, region) &&
                           std::any_of(regions_[edge.to].rbegin(), regions_[edge.to].rend(), covers_it))) {
            return false;
        }
    }
    return true;
}

void Escapes::pull(EdgeId id, std::size_t next) {
    const Edge& edge = model_.edges[id];
    if (is_free_[edge.from]) {
        return;
    }
    if (!inquiry_.has_budget()) {
        is_doubtful_[loops_[raw(edge.from)]] = true;
        return;
    }
    const Region after = next == unrelated ? Region{} : found_[next].region;
    if (is_ordered_group(model_, edge.from) && gets_out_in_any_order(edge.from, after)) {
        add({edge.from, after});
        return;
    }
    // That a sum does not overflow would otherwise be a condition of every way out that passes it.
    std::vector<Region> regions = is_only_way_on(id)
                                      ? inquiry_.solver.before({.yields = edge.yields, .effects = edge.effects}, after)
                                      : inquiry_.solver.before(edge, after);
    // Each is compared with all the others, so a guard that falls into thousands must be paid for.
    constexpr std::size_t most_unpaid = 64;
    for (Region& region : regions) {
        if (region.is_loose || (regions.size() > most_unpaid && !inquiry_.spend())) {
            is_doubtful_[loops_[raw(edge.from)]] = true;
        } else {
            add({edge.from, std::move(region), &edge, next});
        }
    }
}

void Escapes::spread() {
    std::map<std::uint32_t, std::uint64_t> spent;
    while (!pending_.empty()) {
        const std::size_t next = pending_.extract(pending_.begin()).mapped();
        const SpotId spot = found_[next].spot;
        const Region& region = found_[next].region;
        const bool is_all = region.limits.empty();
        const auto is_kept = [&](const Region& one) { return region.covers(one); };
        if (std::ranges::none_of(regions_[spot], is_kept)) {
            continue; // A wider one has taken its place.
        }
        const std::uint32_t loop = loops_[raw(spot)];
        const std::uint64_t cost = 1 + (std::exchange(work_, 0) + inquiry_.solver.take_work()) / 32;
        if (!is_all && ((spent[loop] += cost) > effort_ || bytes_ > most_search_bytes || !inquiry_.spend(cost))) {
            is_doubtful_[loop] = true;
            continue;
        }
        for (const EdgeId id : trips_ && !is_all ? trips_->ways_into(spot, region) : model_.spots[spot].in) {
            const Edge& edge = model_.edges[id];
            if (stays(id) && is_all && (--unsettled_[edge.from] == 0 || edge.guard == always)) {
                add({edge.from});
            } else if (stays(id) && (is_all || !is_free_[spot])) {
                pull(id, next);
            }
        }
    }
}

} // namespace plotc::verify
