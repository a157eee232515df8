// Whatever plays a story outside its game stands in for that game: --set and --state say what the game would.
#pragma once

#include "plotc/player.hpp"

namespace plotc {

/// Applies `NAME=VALUE` and `ANIMATOR=PATH` settings, and provides every function. `tell` hears once of each
/// function that is called with no value set. Throws Failure.
void stand_in_for_game(const Bundle& bundle, Player& player, std::span<const std::string> values,
                       std::span<const std::string> states, const std::function<void(std::string_view)>& tell);

} // namespace plotc
