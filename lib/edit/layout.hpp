#pragma once

#include "base/edits.hpp"
#include "syntax/ast.hpp"

#include <map>

namespace plotc {

/// Whether `statement` is like `@Play: sell("rope", 5)`.
bool is_play_call(const Ast& ast, const Statement& statement);

enum class PlayCall : std::uint8_t { BuiltIn, Declared };
/// Which `Play` each such statement is, by where its text starts. Only the whole project can tell.
using PlayCalls = std::map<std::uint32_t, PlayCall>;

/// What puts a file that has no syntax error into the one style: an edit for each line that changes. Prose, comments
/// and line ends stay as they are, and so does the bundle. So does the inside of a call that `plays` lacks.
Edits format_script(const SourceFile& file, const Ast& ast, const PlayCalls& plays = {});

} // namespace plotc
