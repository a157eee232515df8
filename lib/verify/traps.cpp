// A player who is stuck ends up going round one loop for good, with no `[once]` left to spend in it. So for each spot
// of a loop this works out the states that can still leave it or spend one, and asks whether any other can be reached.
// A menu with an unguarded way out settles its whole loop at once.
#include "base/digraph.hpp"
#include "verify/backtrack.hpp"

#include <deque>

namespace plotc::verify {
namespace {

constexpr std::size_t most_stuck_regions = 2000;

class Escapes {
  public:
    /// Coming to a spot in `excused` counts as getting out.
    Escapes(Inquiry& inquiry, const std::vector<SpotId>& excused, std::uint64_t effort)
        : inquiry_(inquiry), model_(inquiry.model), effort_(effort), regions_(model_.spots.size()),
          is_free_(model_.spots.size(), false), unsettled_(model_.spots.size(), 0),
          is_doubtful_(model_.spots.size(), false) {
        std::vector<Digraph::Edge> links;
        for (const Edge& edge : model_.edges) {
            if (edge.to != between_runs && !edge.spends) {
                links.push_back({raw(edge.from), raw(edge.to)});
            }
        }
        loops_ = find_components(Digraph(model_.spots.size(), links));
        for (const Edge& edge : model_.edges) {
            unsettled_[edge.from] += stays(edge) ? 1 : 0;
        }
        for (const SpotId spot : excused) {
            if (spot != none<SpotId>) {
                add({spot});
            }
        }
        for (const SpotId spot : model_.spots.ids()) {
            if (unsettled_[spot] == 0 || model_.sites[model_.spots[spot].site].may_end) {
                add({spot});
            }
        }
        for (const Edge& edge : model_.edges) {
            if (!stays(edge) && edge.guard == always) {
                add({edge.from});
            }
        }
        spread();
        for (const Edge& edge : model_.edges) {
            if (!stays(edge)) {
                pull(edge, unrelated);
            }
        }
        spread();
    }

    bool is_free(SpotId spot) const { return is_free_[spot]; }
    /// Whether every state that is not known to get out is known not to.
    bool is_exact(SpotId spot) const { return !is_doubtful_[loops_.of[raw(spot)]]; }

    /// Every loop has a spot that it comes back to from one that was laid out no earlier.
    bool is_head(SpotId spot) const {
        return std::ranges::any_of(model_.spots[spot].in,
                                   [&](EdgeId id) { return stays(model_.edges[id]) && model_.edges[id].from >= spot; });
    }

    /// The states that are not known to get out; nothing if they are too many to list.
    std::optional<std::vector<Region>> stuck_at(SpotId spot) const {
        std::vector<Region> rest(1);
        for (const Region& escape : regions_[spot]) {
            std::vector<Region> parts;
            for (Region& region : rest) {
                append(parts, inquiry_.solver.subtract(std::move(region), escape));
            }
            if (parts.size() > most_stuck_regions || !inquiry_.spend(parts.size() * parts.size() / 64)) {
                return std::nullopt;
            }
            rest.clear();
            for (Region& part : parts) {
                if (std::ranges::none_of(rest, [&](const Region& one) { return one.covers(part); })) {
                    std::erase_if(rest, [&](const Region& one) { return part.covers(one); });
                    rest.push_back(std::move(part));
                }
            }
        }
        return rest;
    }

  private:
    static constexpr std::size_t unrelated = SIZE_MAX;

    /// A region that gets out, by taking `edge` into the region `next`.
    struct Escape {
        SpotId spot{};
        Region region;
        const Edge* edge = nullptr;
        std::size_t next = unrelated;
    };

    /// Whether `edge` does the same whatever `counter` holds, besides moving it by a constant.
    bool ignores(const Edge& edge, SlotId counter) const {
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
    bool is_matter_of_laps(const Escape& escape, const Limit& limit) const {
        constexpr int longest_lap = 64;
        if (!model_.slots[limit.slot].is_counter() || (limit.values.low != -endless && limit.values.high != endless)) {
            return false;
        }
        const Escape* at = &escape;
        for (int length = 0; length < longest_lap && at->next != unrelated && ignores(*at->edge, limit.slot);
             ++length) {
            at = &found_[at->next];
            const Interval* needed = at->region.find(limit.slot);
            if (at->spot == escape.spot && needed != nullptr && escape.region.covers(at->region) &&
                *needed != limit.values && (needed->low == -endless || needed->high == endless)) {
                return true;
            }
        }
        return false;
    }

    bool stays(const Edge& edge) const {
        return edge.to != between_runs && !edge.spends && loops_.of[raw(edge.from)] == loops_.of[raw(edge.to)];
    }

    void add(Escape escape) {
        const SpotId spot = escape.spot;
        Region& region = escape.region;
        std::vector<Region>& here = regions_[spot];
        std::erase_if(region.limits, [&](const Limit& limit) { return model_.slots[limit.slot].is_fleeting(); });
        work_ += here.size();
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

    void pull(const Edge& edge, std::size_t next) {
        const Region after = next == unrelated ? Region{} : found_[next].region;
        std::vector<Region> regions = is_free_[edge.from] ? std::vector<Region>() : inquiry_.solver.before(edge, after);
        // Each is compared with all the others, so a guard that falls into thousands must be paid for.
        constexpr std::size_t most_unpaid = 64;
        for (Region& region : regions) {
            if (region.is_loose || (regions.size() > most_unpaid && !inquiry_.spend())) {
                is_doubtful_[loops_.of[raw(edge.from)]] = true;
            } else {
                add({edge.from, std::move(region), &edge, next});
            }
        }
    }

    void spread() {
        std::map<std::uint32_t, std::uint64_t> spent;
        while (!pending_.empty()) {
            const std::size_t next = pending_.extract(pending_.begin()).mapped();
            const SpotId spot = found_[next].spot;
            const Region& region = found_[next].region;
            const std::uint32_t loop = loops_.of[raw(spot)];
            const std::uint64_t cost = 1 + (std::exchange(work_, 0) + inquiry_.solver.take_work()) / 32;
            if (!region.limits.empty() &&
                ((spent[loop] += cost) > effort_ || bytes_ > most_search_bytes || !inquiry_.spend(cost))) {
                is_doubtful_[loop] = true;
                continue;
            }
            for (const EdgeId id : model_.spots[spot].in) {
                const Edge& edge = model_.edges[id];
                // Some edge can always be taken, so a spot is free if all of them lead out.
                if (stays(edge) && region.limits.empty() && (--unsettled_[edge.from] == 0 || edge.guard == always)) {
                    add({edge.from});
                } else if (stays(edge) && (region.limits.empty() || !is_free_[spot])) {
                    pull(edge, next);
                }
            }
        }
    }

    Inquiry& inquiry_;
    const Model& model_;
    std::uint64_t effort_;
    Components loops_;
    Table<SpotId, std::vector<Region>> regions_;
    Table<SpotId, bool> is_free_; ///< Every state gets out.
    Table<SpotId, int> unsettled_;
    std::vector<bool> is_doubtful_; ///< By loop.
    std::deque<Escape> found_;
    std::size_t bytes_ = 0;
    std::multimap<std::size_t, std::size_t> pending_; ///< The widest first.
    std::size_t work_ = 0;
};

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
        record_trap(inquiry, model.frame_of(spot).node, {model.frame_of(spot).node}, play);
        excused.push_back(spot);
    }
    return is_proved;
}

} // namespace

void find_traps(Inquiry& inquiry, const Candidates& candidates, Backtracker& backtracker, std::uint64_t effort) {
    const Model& model = inquiry.model;
    std::vector<SpotId> excused;
    std::optional<Escapes> escapes(std::in_place, inquiry, excused, effort);
    bool is_decided = !model.is_cut_short;
    for (SpotId spot{1}; model.spots.contains(spot) && !model.is_cut_short; spot = following(spot)) {
        while (!escapes->is_free(spot) && escapes->is_head(spot)) {
            const std::optional<std::vector<Region>> stuck = escapes->stuck_at(spot);
            std::vector<Target> targets;
            for (const Region& region : stuck.value_or(std::vector<Region>())) {
                targets.push_back({spot, region});
            }
            const Backtracker::Result result = stuck ? backtracker.reach(targets, effort) : Backtracker::Result{};
            if (!result.play || !confirm_trap(inquiry, candidates, *escapes, *result.play, *stuck, effort, excused)) {
                is_decided &= result.answer == Question::Answer::No;
                break;
            }
            escapes.emplace(inquiry, excused, effort);
        }
    }
    inquiry.are_traps_known = is_decided;
}

} // namespace plotc::verify
