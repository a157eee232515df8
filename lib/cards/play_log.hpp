// What happened in a playthrough, gathered step by step, and written as a `Playthrough`.
#pragma once

#include "cards/places.hpp"
#include "plotc/interpreter.hpp"

#include <unordered_map>

namespace plotc::cards {

/// Such as `Fade: 1, 2`.
std::string command_in_words(const Bundle& bundle, const Command& command);

/// Yarn's front end makes variables of its own, under names that no script could write.
bool is_hidden_variable(const Variable& variable);

/// The word that declares such a variable.
std::string_view storage_word(Storage storage);

class PlayLog {
  public:
    explicit PlayLog(const Compilation& compilation);

    // `act` is the index that the app knows the act by.

    void start(Link link, std::size_t act);
    void step(const Frame& place, const State& after);
    /// What the last step gave.
    void hear(const Event& event);
    /// Before the option is taken.
    void choose(const State& state, std::size_t index, std::size_t act);
    void set(std::string_view name, const Value& value, std::size_t act);
    void note(std::string_view words);

    /// The one that waits.
    const std::optional<Menu>& menu() const { return menu_; }
    /// Of the last step that ran.
    const std::optional<Frame>& frame() const { return frame_; }

    /// Writes `entries`, `options`, `passed` and `at`. `next` is the option that a witness takes.
    void write(JsonWriter& json, const State& state, std::optional<std::size_t> next);
    bool has_faulted() const { return has_faulted_; }

  private:
    JsonWriter& begin_entry(std::string_view is, StepId step = none<StepId>);
    void end_repeats();
    void write_place(JsonWriter& json, std::string_view key, StepId step);
    void write_pick(JsonWriter& json, std::size_t index) const;
    void write_options(JsonWriter& json, const State& state, std::optional<std::size_t> next);
    void write_line(const Line& line);
    void pass(StepId step);
    void pass_pick(const Frame& group, const Frame& after);

    const Story& story_;
    const Bundle& bundle_;
    Places places_;
    JsonWriter entries_;
    std::optional<Menu> menu_;
    std::optional<Frame> frame_;
    Link node_shown_;
    StepId at_ = none<StepId>;
    std::vector<StepId> passed_;
    Table<StepId, bool> has_passed_;
    /// How often each step has run since the writer last did something.
    std::unordered_map<StepId, std::size_t> rounds_;
    bool is_repeat_ = false;
    std::size_t repeats_ = 0;
    bool has_faulted_ = false;
};

} // namespace plotc::cards
