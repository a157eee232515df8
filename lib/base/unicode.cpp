#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fmt/core.h>
#include <memory>
#include <utf8proc.h>
#include <utility>

namespace plotc {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}
utf8proc_int32_t point_of(char32_t point) { return static_cast<utf8proc_int32_t>(point); }

/// Letters that NFC never changes or joins to one another: precomposed Latin, Cyrillic, kana, Han and Hangul.
bool is_stable(char32_t c) {
    return (c >= 0xC0 && c < 0x250) || (c >= 0x400 && c < 0x483) || (c >= 0x3041 && c <= 0x3096) ||
           (c >= 0x30A1 && c <= 0x30FF) || (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7A3);
}

bool is_control(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

} // namespace

CodePoint decode_wide(std::string_view text) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &point);
    return size > 0 ? CodePoint{static_cast<char32_t>(point), static_cast<std::uint32_t>(size)} : CodePoint{0xFFFD, 1};
}

void append_utf8(std::string& text, char32_t point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point_of(point), bytes.data()));
}

std::uint32_t count_points(std::string_view text) {
    return static_cast<std::uint32_t>(
        std::ranges::count_if(text, [](char byte) { return !is_continuation_byte(byte); }));
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

bool is_enclosing_mark(char32_t point) { return utf8proc_category(point_of(point)) == UTF8PROC_CATEGORY_ME; }

char32_t capital_of(char32_t point) { return static_cast<char32_t>(utf8proc_totitle(point_of(point))); }

CharClass classify_wide(char32_t point) {
    if (point >= 0x4E00 && point <= 0x9FFF) {
        return CharClass::OtherLetter;
    }
    switch (utf8proc_category(point_of(point))) {
    case UTF8PROC_CATEGORY_LL: return CharClass::Lower;
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL: return CharClass::OtherLetter;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME: return CharClass::Mark;
    case UTF8PROC_CATEGORY_ND: return CharClass::Digit;
    case UTF8PROC_CATEGORY_CF: return CharClass::Invisible;
    case UTF8PROC_CATEGORY_ZS: return CharClass::Space;
    default: return CharClass::Other;
    }
}

bool is_normal_name(std::string_view name) {
    char32_t previous = ' ';
    for (const CodePoint point : CodePoints(name)) {
        const char32_t c = point.value;
        if (c == ' ' ? previous == ' ' : c == '\t' || (c >= 0x80 && !is_stable(c))) {
            return false;
        }
        previous = c;
    }
    return previous != ' ';
}

std::string to_nfc(std::string_view text) {
    if (is_ascii(text)) {
        return std::string(text);
    }
    utf8proc_uint8_t* mapped = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    const utf8proc_ssize_t size =
        utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &mapped, options);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    return size < 0 ? std::string(text) : std::string(mapped, mapped + size);
}

std::string normal_name(std::string_view name) {
    if (is_normal_name(name)) {
        return std::string(name);
    }
    std::string plain;
    for (const CodePoint point : CodePoints(trim(name))) {
        if (!is_gap(point.value)) {
            append_utf8(plain, point.value);
        } else if (is_blank(point.value) && !plain.ends_with(' ')) {
            plain += ' ';
        }
    }
    return to_nfc(plain);
}

std::u32string fold_case(std::string_view text) {
    std::u32string folded;
    for (const CodePoint point : CodePoints(text)) {
        folded += static_cast<char32_t>(utf8proc_tolower(point_of(point.value)));
    }
    return folded;
}

std::string fold_case_utf8(std::string_view text) {
    std::string folded;
    if (is_ascii(text)) {
        folded = text;
        std::ranges::transform(folded, folded.begin(),
                               [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
        return folded;
    }
    for (const char32_t c : fold_case(text)) {
        append_utf8(folded, c);
    }
    return folded;
}

std::vector<std::string_view> words_in(std::string_view text) {
    std::vector<std::string_view> words;
    const auto is_part = [](char32_t c) { return is_name_part(c) || c == '-'; };
    while (!(text = trim_start(text, [](char32_t c) { return !is_name_part(c); })).empty()) {
        words.push_back(take_while(text, is_part));
        text.remove_prefix(words.back().size());
    }
    return words;
}

std::size_t display_width(std::string_view text) {
    constexpr char32_t emoji_presentation = 0xFE0F;
    std::size_t total = 0;
    std::size_t cluster = 0;
    utf8proc_int32_t previous = 0;
    utf8proc_int32_t state = 0;
    for (const CodePoint point : CodePoints(text)) {
        const utf8proc_int32_t current = point_of(point.value);
        if (utf8proc_grapheme_break_stateful(std::exchange(previous, current), current, &state)) {
            total += std::exchange(cluster, 0);
        }
        const bool is_flag_half = point.value >= 0x1F1E6 && point.value <= 0x1F1FF;
        const bool widens = point.value == emoji_presentation || is_flag_half;
        cluster = std::max<std::size_t>(cluster, widens ? 2 : static_cast<std::size_t>(utf8proc_charwidth(current)));
    }
    return total + cluster;
}

std::string printable(std::string_view text) {
    std::string safe;
    for (const CodePoint point : CodePoints(text)) {
        if (is_control(point.value)) {
            safe += fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(point.value));
        } else if (point.value < 0x80) {
            safe += static_cast<char>(point.value);
        } else {
            append_utf8(safe, point.value);
        }
    }
    return safe;
}

} // namespace plotc
