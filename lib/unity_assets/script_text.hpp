// Any text, written so that a script gives it back exactly; and names that a script allows, made from any text.
#pragma once

#include <string>
#include <string_view>

namespace plotc::unity {

/// For the words after `Speaker: `. Only what would be misread is escaped.
std::string escape_words(std::string_view text);
/// For a line with no speaker, which starts where syntax could.
std::string escape_narration(std::string_view text);
/// A string literal.
std::string quote_text(std::string_view text);

/// `text`, with `_` for each run of what an id or node name cannot hold; `fallback` if nothing is left.
std::string to_place_name(std::string_view text, std::string_view fallback);
/// The first words of `text`, as a node name.
std::string name_from_words(std::string_view text);

} // namespace plotc::unity
