// Where a declaration, a node, a block or a test ends. The trees say only where each line of it starts.
#pragma once

#include "ide/trees.hpp"

namespace plotc::ide {

/// Each runs from the first word of its first line to the end of its last line.
Slice extent_of(const SourceFile& file, const Ast& ast, const Declaration& declaration);
Slice extent_of(const SourceFile& file, const Ast& ast, const NodeSyntax& node);
/// With its `===`.
Slice extent_of(const SourceFile& file, const yarn::Script& script, const yarn::NodeSyntax& node);
Slice extent_of(const SourceFile& file, const playtest::Test& test);

/// For each of the file's statements, where the last line of its block ends, or else where it ends itself. The
/// `<<endif>>` of a Yarn block is no part of that block, but is a part of any block around it.
std::vector<std::uint32_t> block_ends_of(const FileTrees& trees);

/// Where the test's name is written.
Slice name_of_test(const SourceFile& file, const playtest::Test& test);

/// The word in `<<endif>>`, `<<endonce>>` or `<<endenum>>`, if `text` starts with one of those.
std::string_view yarn_closer_in(std::string_view text);

} // namespace plotc::ide
