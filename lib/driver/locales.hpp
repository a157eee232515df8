// The translations of a project: from the files that plotc.toml lists to the bundle's locales.
#pragma once

#include "driver/compile.hpp"

namespace plotc {

/// Compiles the translations into the story's bundle, leaving out those that have a mistake. If the project
/// `checks_translations`, this also reports on them, and on the recordings.
void localise(Compilation& compilation, bool story_has_errors, Diagnostics& diagnostics);

} // namespace plotc
