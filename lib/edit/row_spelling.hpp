// From rows to script, in the style of `plotc fmt`. What is prose stays prose, whatever it holds. Each of these throws
// a Failure for what no script can say.
#pragma once

#include "edit/field_values.hpp"

namespace plotc::rows {

std::string spell_words(const Words& words, bool is_narration);
/// All that stands before a line's words, such as `Guard (yawning): `. Empty for narration.
std::string spell_speech_head(const std::string& speaker, const Words& direction);
/// A speaker's shown name.
std::string spell_quoted_words(const Words& words);

/// The statement without its sigil, its guard and its tags.
std::string spell_content(const Setting& setting, const Content& content);
/// Empty if there is none.
std::string spell_guard(const Setting& setting, const RowGuard& guard);
std::string spell_statement(const Setting& setting, Sigil sigil, const RowGuard& guard, const Content& content);

} // namespace plotc::rows
