// What `[game]` in plotc.toml says about the game, where the scripts cannot say it.
#pragma once

#include "plotc/bundle.hpp"

namespace plotc {

struct Story;

struct GameSettings {
    /// The commands that can end a run. Until it is set, nothing is known either way.
    std::optional<std::vector<std::string>> ends_dialogue;
    /// The variables that the game writes as well as the scripts.
    std::vector<std::string> sets;
    /// The entries that the game starts at most once.
    std::optional<std::vector<std::string>> starts_once;
};

void apply_game_settings(Story& story, GameSettings settings);

/// Nothing unless `step` gives a command that the game carries out. The name is empty if it is computed in play.
std::optional<std::string_view> game_command_at(const Bundle& bundle, StepId step);

/// Whether `ends_dialogue` lists the command at `step`, or may list it since its name is computed.
bool ends_dialogue(const Story& story, StepId step);

/// What is written out in a command, as opposed to filled in.
std::vector<std::string_view> literal_parts(const Bundle& bundle, const Step& command);

} // namespace plotc
