// Each way that a line with varying text can read, so that an actor can record them all.
#pragma once

#include "strings/inventory.hpp"

namespace plotc {

/// Of the parts of one line.
inline constexpr std::size_t max_combinations = 256;

struct SpokenWording {
    std::string words;  ///< As the game gets them, but with any placeholder by its name.
    std::string source; ///< What the source says at such a time.
    bool has_placeholder = false;
    /// What follows the line's id in the name of its recording: `-` and the CRC-32 of the words, which a game can
    /// work out from the text that it is given. It is empty if the words are always the same, or hold a placeholder.
    std::string suffix;
};

/// The different wordings of `pattern`, which is that of `line` or of a translation of it, less any that is blank.
/// Nothing if there are more than `max_combinations`.
///
/// Sequences and cycles move as they do from a new game, so two that are always shown together keep in step. Any
/// condition may hold or not, whatever another does.
std::optional<std::vector<SpokenWording>> list_wordings(const Bundle& bundle, const PlayerString& line,
                                                        std::string_view pattern);

} // namespace plotc
