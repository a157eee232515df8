// The hash behind derived ids, and so frozen: saves and translations are keyed by its results. See docs/language.md.
#pragma once

#include "plotc/player.hpp"

#include <bit>
#include <cstring>

namespace plotc {

constexpr std::uint64_t hash_word(std::uint64_t hash, std::uint64_t word) {
    return SplitMix64::mix((hash ^ word) + SplitMix64::increment);
}

/// Takes in the length of `text`, then its bytes eight at a time, the last ones padded with zeros.
inline std::uint64_t hash_text(std::uint64_t hash, std::string_view text) {
    static_assert(std::endian::native == std::endian::little, "words are read as little-endian");
    hash = hash_word(hash, text.size());
    const bool is_long = text.size() >= sizeof hash;
    std::uint64_t word = 0;
    for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        hash = hash_word(hash, word);
    }
    if (text.empty()) {
        return hash;
    }
    if (is_long) { // one load of the last eight bytes, less those taken already
        std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
        return hash_word(hash, word >> (8 * (sizeof word - text.size())));
    }
    for (std::size_t i = 0; i < text.size(); ++i) {
        word |= std::uint64_t{static_cast<unsigned char>(text[i])} << (8 * i);
    }
    return hash_word(hash, word);
}

} // namespace plotc
