// Finding the next byte that matters in a run of prose. Every byte of a story passes through here more than once.
#pragma once

#include <bit>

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

} // namespace plotc
