// Who speaks a line of prose.
#pragma once

#include "sema/story.hpp"

namespace plotc {

/// Prose cut at its first colon, as `name (direction): words`.
struct Speech {
    std::string_view head; ///< All before the colon.
    std::string_view name; ///< The head less its direction.
    std::string_view direction;
    std::string_view words;
    bool is_spaced = false; ///< The colon is a full-width one, or has whitespace after it.
};

/// Nothing if there is no colon, or the first one is escaped.
std::optional<Speech> split_speech(std::string_view prose);

/// One to three words, none starting in lower case.
bool looks_like_name(std::string_view text);

} // namespace plotc
