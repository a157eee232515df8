// Settles questions by the state equation (net.hpp). It suits an economy: hundreds of quests and a shop, whose orders
// no search of states could go through.
#pragma once

#include "verify/backtrack.hpp"
#include "verify/net.hpp"

namespace plotc::verify {

class Counting {
  public:
    Counting(Inquiry& inquiry, Backtracker& backtracker) : inquiry_(inquiry), backtracker_(backtracker) {}

    /// Without `steers`, it spends nothing on playthroughs for those that can happen.
    void settle_faults(std::uint64_t effort, bool steers = true);
    void settle_others(std::uint64_t effort);
    /// As Backtracker::reach, for what that has left open.
    Backtracker::Result reach(const std::vector<Target>& targets, std::uint64_t effort);
    const Accounts& accounts();

  private:
    /// Makes the net of the edges that are not ruled out, and that none of `suspects` is about.
    void prepare(const std::vector<Question*>& suspects);
    void allow_for(std::uint64_t effort);
    Backtracker::Result decide(const std::vector<Target>& targets, bool steers = true);
    bool may_work(std::size_t work);

    Inquiry& inquiry_;
    Backtracker& backtracker_;
    std::optional<Accounts> accounts_;
    std::unique_ptr<Net> net_;
    std::vector<bool> is_left_out_;
    std::uint64_t effort_ = 0;
    std::uint64_t work_left_ = 0;
};

/// The states that lead into `target` by one edge of `net`.
std::vector<Target> step_back(Inquiry& inquiry, const Net& net, const Target& target);

/// Plays on by the counts that `net` gives. Gives whether it has come to `target`.
bool steer(Inquiry& inquiry, const Net& net, Playthrough& play, const Target& target,
           const std::function<bool(std::size_t)>& may_work);

} // namespace plotc::verify
