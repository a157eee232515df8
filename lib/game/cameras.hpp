// Cinemachine's state-driven cameras, checked against the animator controllers that they follow.
#pragma once

#include "game/followers.hpp"

namespace plotc {

extern const unity::ComponentKind state_driven_camera;

void check_cameras(const FollowerContext& context);

} // namespace plotc
