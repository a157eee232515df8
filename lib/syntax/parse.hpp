// From the text of one .dlg or .plot file to its Ast.
//
// The language is made of lines, so the parser is too: it splits the file, works out each line's depth, and runs the
// grammar on that line alone. A line that cannot be read is reported and stands in the tree as a broken one, and the
// next is read as usual. Nothing here knows of other files, so all can be parsed at once.
#pragma once

#include "base/diagnostic.hpp"
#include "syntax/ast.hpp"

namespace plotc {

/// Longer than any paragraph, and short enough that a file with no line ends is refused at once.
inline constexpr std::size_t max_line_bytes = std::size_t{64} << 10U;
/// Later phases recurse on blocks, so this bounds their stack.
inline constexpr std::size_t max_block_depth = 128;

/// Gives a tree for broken input too: a line that cannot be read gets one diagnostic, and the next is read as usual.
Ast parse(FileId id, const SourceFile& file, Diagnostics& diagnostics);

/// Reads `line` again for a project that declares a `Play` of its own, whose arguments are bare text as any command's
/// are. The tree has that one statement, or none if it cannot be read.
Ast parse_own_play(FileId id, const SourceFile& file, Slice line, Diagnostics& diagnostics);

/// How many rules PEGTL finds that could loop without consuming input.
std::size_t count_grammar_problems();

} // namespace plotc
