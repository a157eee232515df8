// Moves a node to another file, so that links, saves, translations and recordings still fit.
#pragma once

#include "edit/story_change.hpp"

namespace plotc {

/// Writes nothing. `path` is absolute, and is a script of the project or one to be made. Throws a Failure that says why
/// not. The project must have been opened with `TestUse::Check`, or its tests are left behind.
StoryChange move_node(const Compilation& compilation, NodeId node, const std::string& path,
                      SaveLosses losses = SaveLosses::AreRefused);

} // namespace plotc
