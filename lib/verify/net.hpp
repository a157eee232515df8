// A story's state equation. However a playthrough goes, each place ends with what it began with, plus what each step
// adds times how often that is taken. This forgets the order of steps, so it costs little however many orders there
// are.
//
// If no counts come to a region, no playthrough does, and the simplex gives the reason: a weighted sum of the places
// that no step raises, and that is higher in the region than at the start. That is checked, and kept for other regions.
#pragma once

#include "verify/accounts.hpp"

namespace plotc::verify {

/// How often to take each edge that changes an account.
using Plan = std::map<EdgeId, std::int64_t>;

class Net {
  public:
    /// What it proves holds for the playthroughs that take no edge that `is_left_out`.
    Net(const Inquiry& inquiry, const Accounts& slot_accounts, std::vector<bool> is_left_out);

    bool has(EdgeId edge) const { return !is_left_out_[raw(edge)]; }
    /// Whether ways meet at `spot` that can go round without changing an account.
    bool is_junction(SpotId spot) const { return is_junction_[spot]; }
    /// Flow never comes to a spot of a higher level, and can come back only to one of the same.
    std::uint32_t level_of(SpotId spot) const { return levels_[raw(spot)]; }
    /// Whether a sum that has been found already rules `target` out.
    bool excludes(const Target& target) const;

    /// Looks for such a sum.
    bool refutes(const Target& target, const std::function<bool(std::size_t)>& may_work);
    std::optional<Plan> plan(const Playthrough& from, const Target& target,
                             const std::function<bool(std::size_t)>& may_work) const;

    const Accounts& accounts;

  private:
    /// No playthrough makes the weighted sum higher than it is at the start.
    struct Invariant {
        Weights weights;
        Ratio room;                     ///< How far that is above the least that the slots can add up to.
        std::vector<SlotId> bottomless; ///< The slots that have no least, and are left out of that.
    };

    void place_spots();
    void add_steps();
    Needs needs_of(const Playthrough& from, const Target& target, std::vector<Gains>& tallies) const;
    void learn(Weights weights);
    std::optional<Ratio> least_worth(const Weights& weights, SlotId slot, Interval values) const;
    bool excludes(const Invariant& invariant, const Target& target) const;

    const Inquiry& inquiry_;
    const Model& model_;
    std::vector<bool> is_left_out_;
    Table<SpotId, PlaceId> places_; ///< Flow is a token too. Spots share a place where it passes between them for free.
    std::size_t place_count_ = 0;
    Table<SpotId, bool> is_junction_;
    std::vector<std::uint32_t> levels_;
    std::vector<Gains> steps_;
    std::vector<EdgeId> edges_; ///< Of each step.
    std::vector<Invariant> invariants_;
};

} // namespace plotc::verify
