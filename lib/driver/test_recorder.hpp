// Writes a playthrough as the statements of a story test.
//
// It plays the story as `plotc test` will, in the language that it is written in, and says what it comes to: the last
// line before each menu, each choice by its words, and how it all ends. Nothing goes by an option's number, so the test
// still holds when one is added.
#pragma once

#include "driver/rehearsal.hpp"
#include "verify/witness.hpp"

namespace plotc {

struct RecordedTest {
    std::vector<std::string> statements; ///< Those below its `test` line.
    std::string shortfall;               ///< Why it stops before the playthrough did, if it does.
};

/// The test as it stands in a file, with its shortfall as a comment. `name` is spelt already.
std::string spell_recorded_test(const RecordedTest& test, std::string_view name, std::string_view line_end);

/// A function that takes any number of values is in a bundle once for each count, as `name/3`.
std::string_view plain_function_name(const Bundle& bundle, FunctionId function);

/// The story as a test plays it.
struct Take final : Host {
    explicit Take(const Bundle& played);

    void seed(std::uint64_t seed);
    void give(const GameValue& given);
    /// A menu with nothing to choose is passed over.
    Event next();

    std::int32_t random(std::int32_t low, std::int32_t high) override { return dice.between(low, high); }
    Value call(FunctionId function, std::span<const Value> arguments) override;
    void before_menu() override { dice_before_menu = dice; }

    const Bundle* bundle;
    State state;
    SplitMix64 dice{0};
    SplitMix64 dice_before_menu{0};
    Table<FunctionId, Value> results;
    Frame place; ///< Of the last step that ran.
};

class TestRecorder {
  public:
    explicit TestRecorder(const Bundle& bundle) : bundle_(bundle), take_(bundle) {}

    void seed(std::uint64_t seed);
    void set(const GameValue& given);
    void start(const RunStart& start);
    void play_one_event();
    /// Up to a menu, or to the end of the run.
    void play_on();
    void choose(std::size_t index);
    /// And then plays on.
    void perform(const Act& act);
    /// From here on nothing is recorded.
    void stop_short(std::string reason);

    const Take& take() const { return take_; }
    bool has_stopped() const { return !test_.shortfall.empty(); }
    RecordedTest finish() &&;

  private:
    void say(std::string statement);
    void see(std::size_t index);
    void see_last_line();
    /// A test's `set` and `seed` act wherever the statement above has left the story.
    void catch_up();
    std::optional<std::string> name_option(std::size_t index) const;
    void offer(std::size_t index);
    void expect_changes();

    const Bundle& bundle_;
    Take take_;
    std::vector<Event> unsaid_; ///< The lines and commands that the statements so far do not play on to.
    std::optional<Menu> menu_;  ///< The one that waits.
    RecordedTest test_;
};

/// The rehearsal began with `seed` in the story's first state, but for its settings and its animators' states.
RecordedTest record_rehearsal(const Bundle& bundle, const Rehearsal& rehearsal, std::uint64_t seed);

/// Throws a Failure if the witness does not fit the story, or begins with a save.
RecordedTest record_witness(const Bundle& bundle, const verify::Witness& witness);

} // namespace plotc
