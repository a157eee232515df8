#pragma once

#include "project/project.hpp"

namespace plotc {

/// Adds the files that `[locales]` lists to the project's sources. One that cannot be read stops nothing yet.
void open_locales(Project& project);

} // namespace plotc
