// Finding the next byte that matters in a run of prose. Every byte of a story passes through here more than once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace plotc {

/// The first of `Stops` from `at` on, or else `end`.
template <char... Stops> inline const char* find_any(const char* at, const char* end) {
#ifdef __SSE2__
    constexpr int width = sizeof(__m128i);
    const auto matches_at = [](const char* block) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block));
        return static_cast<unsigned>(_mm_movemask_epi8((_mm_cmpeq_epi8(bytes, _mm_set1_epi8(Stops)) | ...)));
    };
    if (end - at >= width) {
        for (; end - at > width; at += width) {
            if (const unsigned found = matches_at(at); found != 0) {
                return at + std::countr_zero(found);
            }
        }
        // The last block overlaps bytes that are known to hold no stop.
        return end - width + std::countr_zero(matches_at(end - width) | 1U << unsigned{width});
    }
#endif
    while (at != end && ((*at != Stops) && ...)) {
        ++at;
    }
    return at;
}

/// Counts in blocks of a fixed size and in one byte, which compilers turn into vector instructions even at -O2.
template <char Wanted> std::size_t count_of_byte(std::string_view text) {
    constexpr std::size_t block = 128;
    std::size_t total = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        std::uint8_t count = 0;
        for (std::size_t i = 0; i < block; ++i) {
            count = static_cast<std::uint8_t>(count + (text[i] == Wanted ? 1 : 0));
        }
        total += count;
    }
    return total + static_cast<std::size_t>(std::ranges::count(text, Wanted));
}

} // namespace plotc
