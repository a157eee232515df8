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

/// Adds `id`, unless it is empty, and a `#was:` for each of `former_ids`, to the statement that `step` lies in. What
/// Yarn has no tag for is passed over.
void tag_statement(const Compilation& compilation, Span step, std::string_view id,
                   std::span<const std::string> former_ids, Tagging& tagging);

/// Adds the ids of these assignments and links, whose steps have none, though the texts in them take theirs from it.
void tag_statements_with_texts(const Compilation& compilation, std::span<const Span> steps, Tagging& tagging);

} // namespace plotc
