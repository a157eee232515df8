// What writers bring along from ink and from programming, and how each is spelt here.
#pragma once

#include "base/diagnostic.hpp"
#include "syntax/line_state.hpp"

#include <cstddef>
#include <string_view>

namespace plotc {

inline constexpr std::string_view help_for_note = "a note starts with `//`, as in `// TODO: shorten this`";
inline constexpr std::string_view help_for_block_comment =
    "a comment starts with `//` and ends with its line, so put `//` before each line of it";
inline constexpr std::string_view help_for_node_arguments =
    "arguments are values in brackets, in order and with no names, as in `shop(3, \"rope\")`; the node lists its "
    "parameters, as in `== shop(gold: int, item: string)`";

inline bool is_note_mark(std::string_view word) { return word == "TODO" || word == "FIXME"; }

/// Whether `text` starts like `shop(`.
bool starts_like_call(std::string_view text);

/// Where the brace at `open` is closed, past any braces inside it; or else the end of `text`.
std::size_t closing_brace(std::string_view text, std::size_t open);
/// The last `{` that nothing after it closes, or `npos`.
std::size_t last_open_brace(std::string_view text);

/// If a habit explains why `line` could not be read, gives `diagnostic` help that has this language's spelling.
bool explain_habit(const LineState& state, Slice line, Diagnostic& diagnostic);

} // namespace plotc
