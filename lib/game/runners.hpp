// Yarn Spinner's DialogueRunner in scenes and prefabs: the node that it starts, and whether it takes any command.
#pragma once

#include "game/game.hpp"
#include "unity_assets/scenes.hpp"

namespace plotc {

extern const unity::ComponentKind dialogue_runner;

/// Adds to the game's starts, host and details.
void read_runners(const FileSystem& files, unity::Scenes& scenes, const GameCode& code, Game& game);

} // namespace plotc
