// The backward search: from the states that a question asks about, to those that lead to them, and so on, until it
// meets a state that has been played or has nowhere left to go.
//
// A region that needs twenty flags can be reached in too many orders to follow. So at a menu or a hub, the
// search keeps only the smallest part of a region that no remembered state satisfies. If even that cannot be reached,
// neither can the region. If it can, playing there gives a new state to remember, and the search begins again.
#pragma once

#include "verify/guide.hpp"
#include "verify/survey.hpp"
#include "verify/trips.hpp"

namespace plotc::verify {

/// States that have been played, with a quick way to find those in a region.
class PlayedStates {
  public:
    using Bits = std::vector<std::uint64_t>;

    explicit PlayedStates(const Model& model) : model_(model) {}

    /// False if there is no room.
    bool add(const Playthrough& play, std::size_t room);
    /// The first that is at `spot` and in `region`.
    const Playthrough* find(SpotId spot, const Region& region);
    /// A small part of `region` that none is in; nothing if one is in the whole. At a hub, those that are there
    /// count; few are at any other spot, so there they all do.
    std::optional<Region> unseen_part(SpotId spot, const Region& region);

  private:
    const Bits& satisfying(const Limit& limit);
    Bits within(SpotId spot, std::span<const Limit> limits);
    bool any_in(SpotId spot, std::span<const Limit> limits);

    const Model& model_;
    std::vector<Playthrough> plays_;

    std::map<SpotId, std::vector<std::size_t>> at_;
    std::map<std::tuple<SlotId, double, double>, std::pair<std::size_t, Bits>> known_;
    std::size_t bytes_ = 0;
};

class Backtracker {
  public:
    explicit Backtracker(Inquiry& inquiry);

    void remember(const Playthrough& play);

    struct Result {
        Question::Answer answer = Question::Answer::Open;
        std::optional<Playthrough> play; ///< At the target, or just past its edge.
    };
    Result reach(const std::vector<Target>& targets, std::uint64_t effort);

  private:
    class Attempt;

    Inquiry& inquiry_;
    PlayedStates played_;
    Trips trips_;
    std::vector<Region> impossible_; ///< Between runs, as earlier searches proved.
};

/// The states from which one edge answers `question` with a yes.
std::vector<Target> targets_of(Inquiry& inquiry, const Question& question);

using Reacher = std::function<Backtracker::Result(const std::vector<Target>&)>;
/// Looks for soft-locks by working out, for each loop, the states that can get out of it.
void find_traps(Inquiry& inquiry, const Candidates& candidates, const Reacher& reach, std::uint64_t effort);

} // namespace plotc::verify
