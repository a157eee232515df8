// The forward search: every state, breadth first, on the real runtime.
//
// Two states count as one if they agree on all that a guard can depend on. A counter that only goes one way stops
// counting past the constants it is compared with, and an input that is only compared with constants takes one value
// from each side of them.
#pragma once

#include "base/digraph.hpp"
#include "verify/inquiry.hpp"

namespace plotc::verify {

/// The values worth trying for what the game and the dice decide.
class Candidates {
  public:
    struct List {
        std::vector<double> numbers;
        bool is_all = true;               ///< Every other value behaves as one of these does.
        std::vector<std::uint32_t> cases; ///< Of a set, those that something depends on.

        /// The set of those `cases` that it is told to `include`.
        SetValue subset(const Type& type, const std::function<bool()>& include) const;
    };

    explicit Candidates(const Inquiry& inquiry);
    const List& of(const Input& input) const;
    /// `number`, or the nearest value of `slot` that no guard can tell from it.
    double capped(SlotId slot, double number) const { return caps_[slot].nearest_to(number); }

  private:
    std::map<std::pair<bool, std::uint32_t>, List> lists_;
    List unread_;
    Bounds caps_;
};

/// The states that a survey has met, with every way on from the first `expanded` of them. State 0 is its start.
struct Chart {
    std::vector<Link> places;
    std::vector<bool> has_strayed;
    std::span<const Digraph::Edge> links; ///< In the order of the states that they leave.
    std::uint32_t expanded = 0;
    /// Plays from the start along these of the links.
    std::function<Playthrough(std::span<const std::size_t>)> follow;
};
using ChartReader = std::function<void(const Chart&)>;

/// Searches from `start`, and records the traps that it finds, with the spots in them. Gives whether it saw every
/// state. With `one_run` it does not go past the end of the run. `read_chart` is called unless some values had to be
/// left untried.
bool survey(Inquiry& inquiry, const Candidates& candidates, const Playthrough& start, bool one_run,
            std::uint64_t effort, std::vector<SpotId>& trapped, const ChartReader& read_chart = {});

/// Plays at random until it stops finding anything new, and hands over states worth remembering.
void wander(Inquiry& inquiry, const Candidates& candidates, const std::function<void(const Playthrough&)>& remember);

/// Records a trap at `node` unless one is known. `play` is stuck, and is played on until it shows something.
void record_trap(Inquiry& inquiry, NodeId node, Trap trap, Playthrough play);

} // namespace plotc::verify
