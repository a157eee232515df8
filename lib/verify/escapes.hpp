// For each spot, the states from which there is some way out: to an exit, or out of the loop that the spot is in.
#pragma once

#include "base/digraph.hpp"
#include "verify/inquiry.hpp"
#include "verify/trips.hpp"

#include <deque>

namespace plotc::verify {

/// What counts as getting out.
struct Exits {
    enum class Is : std::uint8_t {
        Plain,
        Exit,
        RuledOut, ///< No playthrough takes it, so what is said of the states that would does not matter.
    };

    Table<EdgeId, Is> edges;
    std::vector<Target> states;
    bool includes_leaving_loops = true;
    /// If it is set, other spots may have more ways out than are found.
    SpotId only_from = none<SpotId>;
};

class Escapes {
  public:
    /// `effort` is for each loop.
    Escapes(Inquiry& inquiry, Exits exits, std::uint64_t effort);

    bool is_free(SpotId spot) const { return is_free_[spot]; }
    /// Whether every state that is not known to get out is known not to.
    bool is_exact(SpotId spot) const { return !is_doubtful_[loops_[raw(spot)]]; }
    /// Every loop has a spot that it comes back to from one that was laid out no earlier.
    bool is_head(SpotId spot) const;
    const std::vector<Region>& ways_out_of(SpotId spot) const { return regions_[spot]; }
    /// The states that are not known to get out; nothing if it takes more than `most` regions to list them.
    std::optional<std::vector<Region>> stuck_at(SpotId spot, std::size_t most) const;
    /// Those that some way out of the loop of `spot` was found to depend on.
    std::set<SlotId> slots_needed_near(SpotId spot) const;

  private:
    static constexpr std::size_t unrelated = SIZE_MAX;

    /// A region that gets out, by taking `edge` into the region `next`.
    struct Escape {
        SpotId spot{};
        Region region;
        const Edge* edge = nullptr;
        std::size_t next = unrelated;
    };

    void find_loops();
    bool stays(EdgeId id) const;
    bool leaves(EdgeId id) const { return exits_.edges[id] != Exits::Is::RuledOut && !stays(id); }
    bool is_only_way_on(EdgeId id) const;
    bool ignores(const Edge& edge, SlotId counter) const;
    bool is_matter_of_laps(const Escape& escape, const Limit& limit) const;
    void add(Escape escape);
    bool gets_out_in_any_order(SpotId group, const Region& region) const;
    void pull(EdgeId id, std::size_t next);
    void spread();
    std::optional<std::vector<Region>> without(const std::vector<Region>& rest, const Region& escape,
                                               std::size_t most) const;

    Inquiry& inquiry_;
    const Model& model_;
    Exits exits_;
    std::uint64_t effort_;
    std::optional<Trips> trips_;
    std::vector<std::uint32_t> loops_; ///< By spot.
    Table<SpotId, std::vector<Region>> regions_;
    Table<SpotId, bool> is_free_; ///< Every state gets out.
    Table<SpotId, int> unsettled_;
    std::vector<bool> is_doubtful_; ///< By loop.
    std::deque<Escape> found_;
    std::size_t bytes_ = 0;
    std::multimap<std::size_t, std::size_t> pending_; ///< The widest first.
    std::size_t work_ = 0;
};

} // namespace plotc::verify
