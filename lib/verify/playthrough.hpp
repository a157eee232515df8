// One playthrough on the real runtime. Everything that verify says can happen has happened in one of these.
#pragma once

#include "verify/model.hpp"
#include "verify/witness.hpp"

namespace plotc::verify {

/// An extern, or a function with its arguments.
struct Input {
    bool is_call = false;
    std::uint32_t id = 0;
    std::vector<double> arguments;
    auto operator<=>(const Input&) const = default;
};

const Type& type_of(const Bundle& bundle, const Input& input);

/// Stands in for the game, the player and the dice.
class Decider {
  public:
    virtual ~Decider() = default;
    /// One of `open`, by position: the indexes of entries between runs, and else the steps of options.
    virtual std::size_t pick(std::span<const std::uint32_t> open, bool is_entry) = 0;
    virtual std::int32_t roll(std::int32_t low, std::int32_t high) = 0;
    virtual Value supply(const Input& input) = 0;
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

/// What one step did.
struct Turn {
    std::vector<Goal> goals;
    StepId member = none<StepId>;
    bool yields = false;
    bool may_end = false; ///< As Site::may_end.
};

class Playthrough {
  public:
    explicit Playthrough(const Model& model);

    /// Runs one step, choice included, or starts an entry. Must not be called once it `is_over`.
    Turn advance(Decider& decider);
    /// No run is under way and none can start, or the game has named a node that it was not expected to.
    bool is_over() const;

    const State& state() const { return state_; }
    SpotId spot() const { return model_->spot_of(state_.stack); }
    /// Nothing for what the game has not settled since it last had control.
    std::optional<double> read(SlotId id) const;
    const std::map<Input, Value>& settled() const { return settled_; }
    const History& history() const { return history_; }
    std::uint64_t ticks() const { return ticks_; }
    /// Roughly.
    std::size_t bytes() const;

  private:
    class Game;

    void begin_run(Decider& decider);
    void take_option(Decider& decider, Turn& turn);
    void note_member(const Offer& offer, Turn& turn) const;
    bool is_modelled(const Site& site, Goal mishap) const;
    void finish_yarn_step(const Site& site, std::size_t depth, Turn& turn);
    StepId scan_group(const Frame& frame, Host& host, std::vector<Offer>& open) const;

    const Model* model_;
    State state_;
    std::vector<bool> started_;
    std::vector<std::uint32_t> begun_; ///< The entries that have a Begun slot and have been started.
    bool is_rerun_ = false;
    std::map<Input, Value> settled_;
    std::set<Input> answered_; ///< The settled calls that the history holds.
    History history_;
    std::uint64_t ticks_ = 0;
    bool has_strayed_ = false;
};

} // namespace plotc::verify
