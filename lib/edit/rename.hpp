// Gives a name of the story a new one, so that saves, translations and recordings still fit.
#pragma once

#include "edit/story_change.hpp"

namespace plotc {

/// Why `symbol` can have no other name, in a writer's words; nothing if it can. It compiles nothing, so it is quick.
std::optional<Failure> obstacle_to_rename(const Compilation& compilation, Symbol symbol);

/// Writes nothing. `new_name` is as a writer types it: quotes, or Yarn's `$`, may be left out. Throws a Failure that
/// says why not. The project must have been opened with `TestUse::Check`, or its tests are left behind.
StoryChange rename_symbol(const Compilation& compilation, Symbol symbol, std::string_view new_name,
                          SaveLosses losses = SaveLosses::AreRefused);

} // namespace plotc
