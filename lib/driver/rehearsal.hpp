// A playthrough that can be taken back. It keeps what the person did, and goes back by playing less of that again.
#pragma once

#include "driver/stand_in.hpp"

namespace plotc {

/// A run is started, an option is taken by its index, or a value is set at a menu.
using Act = std::variant<RunStart, std::size_t, GameValue>;

class Rehearsal {
  public:
    /// `first` is ready to play, and has been given `settings`.
    Rehearsal(const Bundle& bundle, const Player& first, std::vector<GameValue> settings);

    Player& player() { return player_; }
    const Player& player() const { return player_; }
    const State& first_state() const { return first_.state(); }
    std::span<const GameValue> settings() const { return settings_; }
    std::span<const Act> acts() const { return acts_; }
    std::size_t runs_started() const;
    /// What the game's `function` answers now.
    Value result_of(FunctionId function) const;

    /// After a value is set, the next event is the menu again, drawn with the same dice. An act that throws has changed
    /// nothing.
    void perform(Act act);
    /// Takes back the last choice and all since. Gives the line before that menu, if there is one, and the menu;
    /// nothing if no choice was made.
    std::vector<Event> go_back();
    void restart();

  private:
    void carry_out(const Act& act);
    void rewind();
    std::vector<Event> play_to_menu();

    const Bundle& bundle_;
    Player first_;
    Player player_;
    std::vector<GameValue> settings_;
    std::vector<Act> acts_;
};

} // namespace plotc
