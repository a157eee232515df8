// One playthrough on the real runtime. Everything that verify says can happen has happened in one of these.
#pragma once

#include "verify/model.hpp"
#include "verify/witness.hpp"

#include <tuple>

namespace plotc::verify {

/// An extern, or a function with its arguments.
struct Input {
    bool is_call = false;
    std::uint32_t id = 0;
    std::vector<double> arguments;

    bool operator<(const Input& other) const {
        return std::tie(is_call, id, arguments) < std::tie(other.is_call, other.id, other.arguments);
    }
};

const Type& type_of(const Model& model, const Input& input);

/// Stands in for the game, the player and the dice.
class Decider {
  public:
    virtual ~Decider() = default;
    /// One of `open`, by position: the indexes of entries between runs, and else the steps of options. The
    /// position after the last is to save there.
    virtual std::size_t pick(std::span<const std::uint32_t> open, bool is_entry) = 0;
    virtual std::int32_t roll(std::int32_t low, std::int32_t high) = 0;
    virtual Value supply(const Input& input) = 0;
    /// Whether the game takes its chance to make `move`, `steps` steps after the last start or choice.
    virtual bool breaks_in(Move::Is move, std::uint32_t steps) = 0;
};

/// The moves so far. Playthroughs that branch from one another share their past.
class History {
  public:
    History() = default;
    History(const History&) = default;
    History(History&&) = default;
    History& operator=(History other) noexcept;
    ~History();

    void add(Move move);
    std::vector<Move> moves() const;
    std::size_t size() const { return last_ ? last_->count : 0; }

  private:
    struct Record {
        Move move;
        std::size_t count;
        std::shared_ptr<Record> earlier;
    };
    std::shared_ptr<Record> last_;
};

/// `ticks` are those of the last run.
Witness witness_of(const History& history, std::uint64_t ticks, Witness::Shows shows);

/// A condition of the model that does not hold at a line, a menu or an end.
struct Breach {
    std::size_t condition = 0;
    std::vector<std::string> values; ///< Of what it reads, as in "gold = 600".
    std::string fault;
};

/// What one step did.
struct Turn {
    std::vector<Goal> goals;
    StepId member = none<StepId>;
    bool yields = false;
    bool may_end = false;                   ///< As Site::may_end.
    StepId doubtful_command = none<StepId>; ///< Nothing says whether it can end the run.
    std::string fault;                      ///< The runtime's message, if there was one.
    std::vector<Breach> breaches;
};

class Playthrough {
  public:
    explicit Playthrough(const Model& model);

    /// Runs one step, choice included, or starts an entry. Must not be called once it `is_over`.
    Turn advance(Decider& decider);
    /// No run is under way and none can start, or the game has named a node that it was not expected to.
    bool is_over() const;
    bool has_strayed() const { return now().has_strayed_; }
    /// The node that flow is in; no place between runs.
    Link place() const {
        return state().stack.empty() ? Link{} : Link{state().stack.back().instance, state().stack.back().node};
    }

    /// Whether it has yet to cross over from the old story. Until then, its state and its bundle are of that.
    bool is_before_patch() const { return !before_.empty(); }
    const Bundle& bundle() const { return now().model_->bundle; }
    const State& state() const { return now().state_; }
    SpotId spot() const;
    BindingId binding_at(std::size_t index) const {
        return now().model_->bindings.find(state().stack, state().arguments, index);
    }
    /// Nothing for what the game has not settled since it last had control.
    std::optional<double> read(SlotId id) const;
    const std::map<Input, Value>& settled() const { return now().settled_; }
    const History& history() const { return now().history_; }
    std::uint64_t ticks() const { return now().ticks_; }
    Witness witness(Witness::Shows shows) const { return witness_of(history(), ticks(), shows); }
    /// Roughly.
    std::size_t bytes() const;

  private:
    class Game;
    class Saver;

    const Playthrough& now() const { return before_.empty() ? *this : before_.front(); }
    Turn advance_before_patch(Decider& decider);
    void cross_over(std::uint32_t steps);
    /// Null unless `slot` is all or part of a value that is there.
    const Value* value_in(const Slot& slot) const;
    std::string in_words(SlotId id) const;
    std::optional<double> read_before_patch(SlotId id) const;
    void begin_run(Decider& decider);
    void settle_externs(std::span<const SlotId> reads, Game& game);
    void test_conditions(Decider& decider, Turn& turn);
    void note_arrival();
    void take_option(Decider& decider, Turn& turn);
    StepId find_faulty_option(const Frame& menu, std::vector<Arguments> arguments, Game& game);
    void note_choice(const Frame& group, std::vector<Offer> open, const Game& game, Turn& turn) const;
    void keep_assigned_input(const Step& assignment);
    void note_member(const Offer& offer, Turn& turn) const;
    std::uint32_t steps_since_pick() const { return static_cast<std::uint32_t>(ticks_ - picked_at_); }
    void offer_to_stop(const Site& site, Decider& decider, Turn& turn);
    bool is_modelled(const Site& site, Goal mishap) const;
    void finish_yarn_step(const Site& site, std::size_t depth, Turn& turn);
    StepId scan_group(const Frame& frame, Host& host, std::vector<Offer>& open) const;

    const Model* model_;
    std::vector<Playthrough> before_; ///< The one of the old story, while that is being played.
    State state_;
    std::vector<bool> started_;
    std::vector<std::uint32_t> begun_; ///< The entries that have a Begun slot and have been started.
    bool is_rerun_ = false;
    std::vector<SlotId> reached_;
    std::map<Input, Value> settled_;
    std::set<Input> answered_; ///< The settled calls that the history holds.
    History history_;
    std::uint64_t ticks_ = 0;
    std::uint64_t picked_at_ = 0; ///< The tick of the last start or choice.
    bool has_strayed_ = false;
};

} // namespace plotc::verify
