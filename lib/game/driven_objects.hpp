// The StateDrivenObject components of lib/unity, checked against the animator controllers that they follow.
#pragma once

#include "game/followers.hpp"

namespace plotc {

extern const unity::ComponentKind state_driven_object;

void check_driven_objects(const FollowerContext& context);

} // namespace plotc
