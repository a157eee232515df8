// Writes derived ids into scripts as `#id:` tags, or in Yarn `#line:`. A derived id changes with its line's words; a
// written one does not.
#pragma once

#include "driver/compile.hpp"

namespace plotc {

struct TaggedFile {
    FileId file{};
    std::string text;
    std::vector<Span> lines; ///< Those that gain a tag.
};

struct Tagging {
    std::vector<TaggedFile> files; ///< Only those that change.
    std::vector<Note> left_out;    ///< Lines that a tag would give another meaning, each with what to do.
};

/// The new text of the named scripts. `compilation` is that of `project`, and has no errors. The result is
/// compiled as a proof that it is the same story; if not, this throws Failure.
Tagging tag_scripts(Project project, const Compilation& compilation);

} // namespace plotc
