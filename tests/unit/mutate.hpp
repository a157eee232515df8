// Seeded damage to a file.
#pragma once

#include "plotc/player.hpp"

namespace plotc::test {

#ifdef PLOTC_SANITIZED
inline constexpr std::uint64_t mutation_seeds = 12;
#else
inline constexpr std::uint64_t mutation_seeds = 300;
#endif

/// `tokens` are pieces of the syntax, to put in at random.
inline std::string mutate(std::string bytes, SplitMix64& dice, std::span<const std::string_view> tokens) {
    for (std::uint64_t edits = 1 + dice.next() % 3; edits > 0; --edits) {
        const std::size_t at = dice.next() % (bytes.size() + 1);
        switch (dice.next() % 4) {
        case 0: bytes.erase(at, 1 + dice.next() % 8); break;
        case 1: bytes.insert(at, bytes.substr(dice.next() % (bytes.size() + 1), dice.next() % 40)); break;
        case 2: bytes.replace(at, 1, 1, static_cast<char>(dice.next())); break;
        default: bytes.insert(at, tokens[dice.next() % tokens.size()]);
        }
    }
    return bytes;
}

} // namespace plotc::test
