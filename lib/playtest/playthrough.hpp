// The story as one test plays it. It stands in for the game, and draws the same numbers as a Player with its seed.
//
// It steps the interpreter itself, since a test asks what no event tells: in which node a run ended, and which steps
// were played.
#pragma once

#include "plotc/player.hpp"

#include <deque>

namespace plotc::playtest {

class Playthrough final : private Host {
  public:
    /// A line, a command, or an option that was chosen.
    struct Happening {
        std::variant<Line, Command> what;
        bool is_choice = false;
    };

    enum class Stands : std::uint8_t { Unstarted, Running, AtMenu, Ended, Faulted, Endless };

    /// If there is a `played`, each line that is shown and each option that is chosen is added to it.
    Playthrough(const Bundle& bundle, State first, std::vector<StepId>* played);

    void seed(std::uint64_t seed);
    /// Throws Fault.
    void start(Link link, std::vector<Value> arguments);
    /// A local is set in `instance` or, if that is `none`, in the one that was started. Throws Fault.
    void set(VariableId variable, InstanceId instance, Value value);
    void provide(FunctionId function, const Value& result);
    /// What `code` gives, in the instance that was started. The story's dice stay as they are. Throws Fault.
    std::vector<Value> evaluate(CodeId code);

    /// Plays until `is_wanted` likes a line or a command, which gives true, or until it stands otherwise than Running.
    bool play_on(const std::function<bool(const Happening&)>& is_wanted);
    void choose(std::size_t index);

    Stands stands() const { return stands_; }
    const Menu& menu() const { return menu_; }
    const std::string& fault() const { return fault_; }
    /// The last step that ran: the menu, the fault, or where the run ended.
    const Frame& place() const { return place_; }
    /// The latest come last. Only so many are kept.
    const std::deque<Happening>& history() const { return history_; }
    /// How many there have been, kept or not.
    std::size_t happenings() const { return happenings_; }

  private:
    std::int32_t random(std::int32_t low, std::int32_t high) override { return dice_.between(low, high); }
    Value call(FunctionId function, std::span<const Value> arguments) override;
    void before_menu() override { dice_before_menu_ = dice_; }

    /// Whether it was a line or a command, which is now the last of the history.
    bool take(Event&& event);
    void remember(Happening happening);
    void note_played(StepId step);
    void close_menu();

    const Bundle& bundle_;
    State state_;
    std::vector<StepId>* played_;
    SplitMix64 dice_{0};
    SplitMix64 dice_before_menu_{0};
    std::vector<std::optional<Value>> results_; ///< By function.
    InstanceId started_ = none<InstanceId>;
    Stands stands_ = Stands::Unstarted;
    Menu menu_;
    std::string fault_;
    Frame place_;
    std::deque<Happening> history_;
    std::size_t happenings_ = 0;
};

} // namespace plotc::playtest
