// The value of an override in a scene. SceneOverride.cs and ScriptValues.cs in lib/unity read the same.
#pragma once

#include "game/story_components.hpp"
#include "plotc/value.hpp"

namespace plotc {

/// What the game would give the player for a target of `type`. A name stays a string, for the player to look up. So
/// does whatever is not of the type, which the player refuses.
Value value_of(const Bundle& bundle, const Type& type, const WrittenOverride& written);

} // namespace plotc
