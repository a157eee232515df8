// Writes derived ids into scripts as `#id:` tags, or in Yarn `#line:`. A derived id changes with its line's words; a
// written one does not.
#pragma once

#include "edit/rewrite.hpp"

namespace plotc {

struct Tagging {
    Edits edits;                ///< One for each line that gains a tag.
    std::vector<Note> left_out; ///< Lines that a tag would give another meaning, each with what to do.
};

/// The tags that the named scripts lack. The story must have no errors.
Tagging tag_scripts(const Compilation& compilation);

} // namespace plotc
