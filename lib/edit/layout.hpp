#pragma once

#include "base/edits.hpp"
#include "syntax/ast.hpp"

namespace plotc {

/// What puts a file that has no syntax error into the one style: an edit for each line that changes. Prose, comments
/// and line ends stay as they are, and so does the bundle.
Edits format_script(const SourceFile& file, const Ast& ast);

} // namespace plotc
