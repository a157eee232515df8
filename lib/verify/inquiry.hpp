// What the searches share: the questions with their answers so far, and the budget.
#pragma once

#include "verify/playthrough.hpp"
#include "verify/region.hpp"
#include "verify/verify.hpp"

namespace plotc::verify {

/// What one search may hold at a time.
inline constexpr std::size_t most_search_bytes = std::size_t{256} << 20U;

/// A playthrough up to some step.
struct Trail {
    History history;
    std::uint64_t ticks = 0;
};

struct Question {
    enum class Answer : std::uint8_t { Open, Yes, No };

    Answer answer = Answer::Open;
    std::vector<EdgeId> edges; ///< Taking any of them is a yes.
    Trail trail;
};

struct Trap {
    Witness witness;
    std::set<NodeId> nodes;
};

class Inquiry {
  public:
    Inquiry(const Model& story_model, const Settings& given);

    Question::Answer answer(Goal goal) const;
    /// Records what a step showed. Gives whether any of it was news.
    bool note(const Playthrough& play, const Turn& turn);
    void refute(Question& question);
    std::size_t open_questions() const { return open_; }
    bool is_done() const { return open_ == 0 && are_traps_known && (!settings.reach || is_way_decided); }

    /// Counts states against the budget; false once it has run out.
    bool spend(std::uint64_t count = 1);
    bool has_budget() const { return states_ < settings.max_states && !is_late_; }
    bool is_late() const { return is_late_; }
    std::uint64_t states() const { return states_; }

    const Model& model;
    const Settings& settings;
    Solver solver;
    /// Whether any guard or fault depends on a slot, directly or through others.
    Table<SlotId, bool> matters;
    std::map<Goal, Question> questions;
    std::map<NodeId, Trap> traps; ///< By the first node of each.
    bool are_traps_known = false;
    std::optional<Trail> way;
    bool is_way_decided = false;
    /// How much each slot added to the searches that gave up.
    Table<SlotId, std::size_t> blame;

  private:
    std::vector<Question*> by_index_;
    std::size_t open_ = 0;
    std::uint64_t states_ = 0;
    std::uint64_t next_look_ = 0;
    bool is_late_ = false;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point told_ = began_;
};

using Test = std::function<bool(const Playthrough&, const Turn&)>;
/// The playthrough of `trail` with its detours cut out, such that its last step still passes `test`.
/// `tested` is what the test reads of the state.
Playthrough shorten(const Model& model, const Trail& trail, const Test& test, std::uint64_t effort,
                    std::vector<SlotId> tested = {});

/// Turns the answers into diagnostics and a summary.
Verdict conclude(const Sources& sources, const Inquiry& inquiry, Diagnostics& diagnostics);

} // namespace plotc::verify
