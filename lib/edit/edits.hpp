// Rewriting a script: a fix, or its layout.
#pragma once

#include "base/diagnostic.hpp"
#include "report/diff.hpp"
#include "syntax/ast.hpp"

namespace plotc {

/// `text` with the edits made. One that overlaps an earlier one is left out.
std::string apply_edits(std::string_view text, std::vector<Edit> edits);

/// Each line with its line end, whichever of the three that is.
std::vector<std::string_view> split_lines(std::string_view text);

/// Every line of a file that has no syntax error, in the one style. Prose, comments and line ends stay as they are,
/// and so does the bundle.
std::vector<LineChange> format_lines(const SourceFile& file, const Ast& ast);
std::string formatted_text(std::span<const LineChange> lines);

} // namespace plotc
