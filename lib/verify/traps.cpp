// A player who is stuck ends up going round one loop for good, with no `[once]` left to spend in it. So for each spot
// of a loop this works out the states that can still leave it or spend one, and asks whether any other can be reached.
// A menu with an unguarded way out settles its whole loop at once.
#include "verify/backtrack.hpp"
#include "verify/escapes.hpp"

namespace plotc::verify {
namespace {

/// A run is over once it ends, and a `[once]` that is spent is a step towards that.
Exits ends_of_runs(const Model& model, const std::vector<SpotId>& excused) {
    Exits exits;
    for (const Edge& edge : model.edges) {
        exits.edges.add(edge.to == between_runs || edge.spends ? Exits::Is::Exit : Exits::Is::Plain);
    }
    for (const SpotId spot : excused) {
        if (spot != none<SpotId>) {
            exits.states.push_back({spot});
        }
    }
    for (const SpotId spot : model.spots.ids()) {
        if (const SiteId site = model.spots[spot].site; site == none<SiteId> || model.sites[site].may_end) {
            exits.states.push_back({spot});
        }
    }
    return exits;
}

/// All that a player who is stuck at `start` might still come to.
std::set<StepId> doubtful_commands_from(const Model& model, const Escapes& escapes, SpotId start) {
    std::set<StepId> commands;
    std::set<SpotId> seen{start};
    for (std::vector<SpotId> pending{start}; !pending.empty();) {
        const Spot& spot = model.spots[pending.back()];
        pending.pop_back();
        if (model.sites[spot.site].stops == Site::Stops::Unknown) {
            commands.insert(model.sites[spot.site].frame.step);
        }
        for (const EdgeId id : spot.out) {
            if (const SpotId to = model.edges[id].to; !escapes.is_free(to) && seen.insert(to).second) {
                pending.push_back(to);
            }
        }
    }
    return commands;
}

/// Records the trap that `found` is in, and excuses its spots. False if it cannot be shown to be in one.
bool confirm_trap(Inquiry& inquiry, const Candidates& candidates, const Escapes& escapes, const Playthrough& found,
                  const std::vector<Region>& stuck, std::uint64_t effort, std::vector<SpotId>& excused) {
    constexpr std::uint64_t trimming_effort = 200'000;
    const Model& model = inquiry.model;
    const SpotId spot = found.spot();
    const auto is_stuck_in = [&](const Playthrough& play, bool surely) {
        return play.spot() == spot && std::ranges::any_of(stuck, [&](const Region& region) {
                   return fits(play, region) && (!surely || std::ranges::all_of(region.limits, [&](const Limit& limit) {
                              return play.read(limit.slot).has_value();
                          }));
               });
    };
    std::vector<SlotId> tested;
    for (const Region& region : stuck) {
        for (const Limit& limit : region.limits) {
            tested.push_back(limit.slot);
        }
    }
    const bool is_proved = escapes.is_exact(spot) && is_stuck_in(found, true);
    const Playthrough play =
        is_proved
            ? shorten(
                  model, {found.history(), found.ticks()},
                  [&](const Playthrough& one, const Turn&) { return is_stuck_in(one, true); }, trimming_effort, tested)
            : found;
    const std::size_t known = excused.size();
    survey(inquiry, candidates, play, true, effort, excused);
    if (std::any_of(excused.begin() + static_cast<std::ptrdiff_t>(known), excused.end(),
                    [&](SpotId one) { return one != none<SpotId> && !escapes.is_free(one); })) {
        return true;
    }
    if (is_proved) {
        // Its states are without number, as with a counter that goes both ways.
        record_trap(inquiry, model.frame_of(spot).node,
                    {{}, {model.frame_of(spot).node}, doubtful_commands_from(model, escapes, spot)}, play);
        excused.push_back(spot);
    }
    return is_proved;
}

} // namespace

void find_traps(Inquiry& inquiry, const Candidates& candidates, const Reacher& reach, std::uint64_t effort) {
    constexpr std::size_t most_stuck_regions = 2000;
    const Model& model = inquiry.model;
    std::vector<SpotId> excused;
    std::optional<Escapes> escapes(std::in_place, inquiry, ends_of_runs(model, excused), effort);
    bool is_decided = !model.is_cut_short;
    for (SpotId spot{1}; model.spots.contains(spot) && !model.is_cut_short; spot = following(spot)) {
        while (!escapes->is_free(spot) && escapes->is_head(spot)) {
            const std::optional<std::vector<Region>> stuck = escapes->stuck_at(spot, most_stuck_regions);
            std::vector<Target> targets;
            for (const Region& region : stuck.value_or(std::vector<Region>())) {
                targets.push_back({spot, region});
            }
            const Backtracker::Result result = stuck ? reach(targets) : Backtracker::Result{};
            if (!result.play || !confirm_trap(inquiry, candidates, *escapes, *result.play, *stuck, effort, excused)) {
                is_decided &= result.answer == Question::Answer::No;
                break;
            }
            escapes.emplace(inquiry, ends_of_runs(model, excused), effort);
        }
    }
    inquiry.are_traps_known = is_decided;
}

} // namespace plotc::verify
