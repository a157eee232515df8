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

/// How many rules PEGTL finds that could loop without consuming input.
std::size_t count_grammar_problems();

} // namespace plotc
