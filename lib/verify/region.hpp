// Sets of states, and the way back from one to those that lead into it.
#pragma once

#include "verify/model.hpp"

namespace plotc::verify {

struct Limit {
    SlotId slot{};
    Interval values;
};

/// The states in which each of some slots lies in an interval. It says nothing of the others, and that is what keeps a
/// search small: a slot comes in only when the question turns out to depend on it.
struct Region {
    std::vector<Limit> limits; ///< By slot.
    bool is_loose = false;     ///< A condition was too hard and was left out, so it may hold too many states.

    const Interval* find(SlotId slot) const;
    bool covers(const Region& other) const;
    /// How much longer than with a small one it takes to copy or compare. One about a large set has a thousand limits.
    std::size_t bulk() const { return 1 + limits.size() / 128; }
};

struct Target {
    SpotId spot{};
    Region region;
    EdgeId edge = none<EdgeId>; ///< To take from there, if any.
};

using Bounds = Table<SlotId, Interval>;

/// For each slot, an interval that it never leaves in any playthrough.
Bounds find_bounds(const Model& model);
void narrow_to_growth(const Model& model, Bounds& bounds);

/// What the int in `slot` can hold when `edge` is taken, to judge by the guards on the only way there.
Interval held_before(const Model& model, const Edge& edge, SlotId slot);

class Solver {
  public:
    Solver(const Model& model, Bounds bounds) : model_(model), bounds_(std::move(bounds)) {}

    Interval values_in(const Region& region, SlotId slot) const;
    /// `region` with `slot` in `values`, in place of what it said of it.
    Region with(Region region, SlotId slot, Interval values) const;

    /// The states in which `edge` can be taken and leads into `after`, with the dice that it then needs.
    std::vector<Region> before(const Edge& edge, const Region& after);
    /// The parts of `region` that lie outside `taken`.
    std::vector<Region> subtract(Region region, const Region& taken) const;
    /// `region`, stretched along the one slot in which it adjoins `other`, if both together cover that.
    std::optional<Region> stretch(const Region& region, const Region& other) const;

    /// How many regions have been tried since this was last asked.
    std::size_t take_work() { return std::exchange(work_, 0); }

  private:
    using Regions = std::vector<Region>;

    Interval range(TermId term, const Region& region) const;
    void solve(TermId id, Interval wanted, const Region& region, Regions& out);
    void solve_both(TermId first, Interval one, TermId second, Interval other, const Region& region, Regions& out);
    bool solve_operation(const Term& term, Interval wanted, const Region& region, Regions& out);
    void split(TermId id, Interval wanted, const Region& region, Regions& out);
    void keep(Region region, Regions& out) const;

    const Model& model_;
    Bounds bounds_;
    // What is left for the edge at hand.
    int divisions_left_ = 0;
    int work_left_ = 0;
    std::size_t work_ = 0;
};

} // namespace plotc::verify
