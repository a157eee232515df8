// Reading the sheets that version 0.1.0 wrote.
#pragma once

#include <string_view>

namespace plotc {

/// Whether that version put an apostrophe before a cell of this text for the sake of a word in it. Its words are part
/// of the format of those files: with one fewer a player would see a stray apostrophe, and with one more a translator's
/// own, as in `'Cause`, would be lost. So they never change, and nothing that plotc writes or reports depends on them.
bool was_guarded_by_first_release(std::string_view text);

} // namespace plotc
