// `play` stands in for the game: --set and --state say what the game would.
#pragma once

#include "plotc/player.hpp"

namespace plotc::cli {

/// Applies `NAME=VALUE` and `ANIMATOR=PATH` settings, and provides every function. Throws Failure.
void stand_in_for_game(const Bundle& bundle, Player& player, std::span<const std::string> values,
                       std::span<const std::string> states);

} // namespace plotc::cli
