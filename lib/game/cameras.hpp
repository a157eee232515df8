// Cinemachine's state-driven cameras, checked against the animator controllers that they follow.
#pragma once

#include "game/game.hpp"
#include "unity_assets/scenes.hpp"

namespace plotc {

extern const unity::ComponentKind state_driven_camera;

/// Adds to the game's findings, cameras and details. `code` is asked for only if a camera has no Animator.
void check_cameras(const FileSystem& files, unity::Scenes& scenes, const std::function<const GameCode&()>& code,
                   Game& game);

} // namespace plotc
