#include "runtime/utf8.hpp"

#include <array>
#include <cstdint>
#include <cstring>

namespace plotc {
namespace {

/// The length of the well-formed sequence of two or more bytes that `text` starts with, or 0.
std::size_t sequence_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const auto continues = [&](std::size_t i) { return (byte(i) & 0xC0U) == 0x80U; };
    const unsigned lead = byte(0);
    if (lead < 0xE0) {
        return lead >= 0xC2 && text.size() >= 2 && continues(1) ? 2 : 0;
    }
    if (text.size() < 3 || !continues(1) || !continues(2)) {
        return 0;
    }
    if (lead < 0xF0) {
        const bool overlong = lead == 0xE0 && byte(1) < 0xA0;
        const bool surrogate = lead == 0xED && byte(1) > 0x9F;
        return overlong || surrogate ? 0 : 3;
    }
    const bool in_range = lead == 0xF0 ? byte(1) >= 0x90 : lead < 0xF4 || (lead == 0xF4 && byte(1) <= 0x8F);
    return in_range && text.size() >= 4 && continues(3) ? 4 : 0;
}

} // namespace

std::size_t first_invalid_utf8(std::string_view text) {
    std::array<std::uint64_t, 4> words{};
    std::size_t at = 0;
    while (at < text.size()) {
        if (text.size() - at >= sizeof words) {
            std::memcpy(words.data(), text.data() + at, sizeof words);
            if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) == 0) {
                at += sizeof words;
                continue;
            }
        }
        for (const std::size_t stop = std::min(text.size(), at + sizeof words); at < stop;) {
            const bool ascii = static_cast<unsigned char>(text[at]) < 0x80;
            const std::size_t length = ascii ? 1 : sequence_length({text.data() + at, text.size() - at});
            if (length == 0) {
                return at;
            }
            at += length;
        }
    }
    return std::string_view::npos;
}

} // namespace plotc
