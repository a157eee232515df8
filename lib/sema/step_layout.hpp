// Lays steps out in the order of a script. Each loose end waits until the step that follows it is made.
#pragma once

#include "sema/passes.hpp"

namespace plotc {

class StepLayout {
  public:
    struct Exit {
        StepId step;
        StepId Step::*field;
    };

    explicit StepLayout(Fragment& out) : out_(out), placed_uses_(out.uses.size()) {}

    /// Adds a step, and leads the live loose ends to it.
    StepId add(const Step& step, const StepSource& source) {
        const auto id = make_id<StepId>(out_.steps.size());
        for (; exits_.size() > parked_; exits_.pop_back()) {
            out_.steps[raw(exits_.back().step)].*exits_.back().field = id;
        }
        out_.steps.push_back(step);
        out_.sources.push_back(source);
        for (; placed_uses_ < out_.uses.size(); ++placed_uses_) {
            out_.uses[placed_uses_].step = id;
        }
        return id;
    }

    /// The same for a step that flow goes on from.
    StepId add_on(const Step& step, const StepSource& source) {
        const StepId id = add(step, source);
        lead_on({id, &Step::next});
        return id;
    }

    void lead_on(Exit exit) { exits_.push_back(exit); }

    /// Sets the loose ends so far aside, and goes on from `exit` alone.
    void fork(Exit exit) {
        parked_ = exits_.size();
        lead_on(exit);
    }

    /// Calls `lower`, which adds the steps under an `[else]`.
    template <class Lower> void add_else(const Lower& lower) {
        const std::size_t first = out_.steps.size();
        lower();
        if (std::ranges::count(std::span(out_.steps).subspan(first), Action::Menu, &Step::action) == 0) {
            for (StepSource& source : std::span(out_.sources).subspan(first)) {
                source.is_fallback = true;
            }
        }
    }

    /// These two enclose the arms of a branch or a group. After them, the loose ends of every arm are live again.
    std::size_t begin_arms() const { return parked_; }
    void end_arms(std::size_t outer) { parked_ = outer; }

  private:
    Fragment& out_;
    std::vector<Exit> exits_;
    std::size_t parked_ = 0; ///< The exits below this index belong to other arms of an open branch or group.
    std::size_t placed_uses_;
};

} // namespace plotc
