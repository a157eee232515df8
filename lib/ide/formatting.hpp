// What `plotc fmt` would do to one file.
#pragma once

#include "base/edits.hpp"
#include "driver/compile.hpp"

namespace plotc::ide {

/// In order, and none overlaps another. They never change the story. What cannot be read is left as it is, and so are
/// Yarn scripts and story tests, which have no one style.
Edits formatting_of(const Compilation& compilation, FileId file);

} // namespace plotc::ide
