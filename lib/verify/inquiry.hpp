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
    std::string fault;
};

struct Trap {
    Witness witness;
    std::set<NodeId> nodes;
    std::set<StepId> doubtful_commands; ///< It is a trap only if none of these can end a run.
};

using Traps = std::map<NodeId, Trap>; ///< By the first node of each.

/// What one command may spend, over all its searches.
class Budget {
  public:
    explicit Budget(const Settings& settings) : settings_(settings) {}

    /// False once it has run out.
    bool spend(std::uint64_t count, std::size_t open_questions);
    bool is_left() const { return states_ < settings_.max_states && !is_late_; }
    bool is_late() const { return is_late_; }
    std::uint64_t states() const { return states_; }

  private:
    const Settings& settings_;
    std::uint64_t states_ = 0;
    std::uint64_t next_look_ = 0;
    bool is_late_ = false;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point told_ = began_;
};

class Inquiry {
  public:
    Inquiry(const Model& story_model, const Settings& given, Budget& budget);

    Question::Answer answer(Goal goal) const;
    /// Records what a step showed. Gives whether any of it was news.
    bool note(const Playthrough& play, const Turn& turn);
    void refute(Question& question);
    std::size_t open_questions() const { return open_; }
    bool is_done() const { return open_ == 0 && are_traps_known && (!settings.reach || is_way_decided); }

    bool has_run(StepId step) const { return has_run_[step]; }
    /// Whether it is proved that no playthrough takes `edge`.
    bool rules_out(const Edge& edge) const;
    Traps& home_of(const Trap& trap) { return trap.doubtful_commands.empty() ? traps : doubtful_traps; }

    /// Counts states against the budget; false once it has run out.
    bool spend(std::uint64_t count = 1) { return budget_.spend(count, open_); }
    bool has_budget() const { return budget_.is_left(); }
    bool is_late() const { return budget_.is_late(); }
    std::uint64_t states() const { return budget_.states(); }

    const Model& model;
    const Settings& settings;
    Solver solver;
    /// Whether any guard or fault depends on a slot, directly or through others.
    Table<SlotId, bool> matters;
    std::map<Goal, Question> questions;
    Traps traps;
    Traps doubtful_traps;
    bool are_traps_known = false;
    std::optional<Trail> way;
    bool is_way_decided = false;
    /// How much each slot added to the searches that gave up.
    Table<SlotId, std::size_t> blame;
    std::function<void(const Playthrough&, const Turn&)> watcher; ///< If set, it is shown each step that is noted.

  private:
    std::vector<Question*> by_index_;
    std::size_t open_ = 0;
    Table<StepId, bool> has_run_;
    Budget& budget_;
};

Table<SlotId, bool> find_what_matters(const Model& model);

/// How many steps may be replayed in all to make the witnesses shorter.
std::uint64_t shortening_effort(const Model& model);

using Test = std::function<bool(const Playthrough&, const Turn&)>;
/// The playthrough of `trail` with its detours cut out, such that its last step still passes `test`.
/// `tested` is what the test reads of the state.
Playthrough shorten(const Model& model, const Trail& trail, const Test& test, std::uint64_t effort,
                    std::vector<SlotId> tested = {});

/// Puts every search to work on the questions and the traps. It stops early at a trap with a doubtful way out.
void inquire(Inquiry& inquiry);

/// Searches until all is decided or the budget runs out. Where a trap has only doubtful ways out, it takes those for
/// ways out and begins again, so that what lies behind is searched too. `make_model` is given them.
struct Search {
    using MakeModel = std::function<std::unique_ptr<Model>(const std::set<StepId>& granted)>;
    Search(const MakeModel& make_model, const Settings& settings, Budget& budget,
           const std::function<void(Inquiry&)>& search = inquire);

    std::unique_ptr<Model> model;
    std::unique_ptr<Inquiry> inquiry;
};

} // namespace plotc::verify
