// What the language means by a letter, a blank and a name. Text is valid UTF-8 unless a function says otherwise.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace plotc {

struct CodePoint {
    char32_t value = 0;
    std::uint32_t size = 0; ///< In bytes; 0 where there was no text.
};

inline bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// A byte that is not UTF-8 reads as U+FFFD.
CodePoint decode_wide(std::string_view text);

[[gnu::always_inline]] inline CodePoint first_point(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    const auto lead = static_cast<unsigned char>(text.front());
    return lead < 0x80 ? CodePoint{lead, 1} : decode_wide(text);
}

[[gnu::always_inline]] inline CodePoint last_point(std::string_view text) {
    if (!text.empty() && static_cast<unsigned char>(text.back()) < 0x80) {
        return {static_cast<char32_t>(text.back()), 1};
    }
    std::size_t at = text.size();
    while (at > 0 && is_continuation_byte(text[--at])) {
    }
    return first_point({text.data() + at, text.size() - at});
}

class CodePoints {
  public:
    struct Iterator {
        std::string_view rest;
        CodePoint operator*() const { return first_point(rest); }
        void operator++() { rest.remove_prefix(first_point(rest).size); }
        bool operator==(const Iterator& other) const { return rest.size() == other.rest.size(); }
    };

    explicit CodePoints(std::string_view text) : text_(text) {}
    Iterator begin() const { return {text_}; }
    static Iterator end() { return {}; }

  private:
    std::string_view text_;
};

void append_utf8(std::string& text, char32_t point);
std::uint32_t count_points(std::string_view text);
bool is_ascii(std::string_view text);

enum class CharClass : std::uint8_t { Lower, OtherLetter, Mark, Digit, Invisible, Space, Other };
CharClass classify_wide(char32_t point);
/// A Mark that is drawn around a letter, such as a circle.
bool is_enclosing_mark(char32_t point);
/// As the first letter of a word that has a capital.
char32_t capital_of(char32_t point);

inline bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
inline bool is_blank(char32_t c) { return c == ' ' || c == '\t' || c == 0xA0; }
inline bool is_lower(char32_t c) { return c < 0x80 ? c >= 'a' && c <= 'z' : classify_wide(c) == CharClass::Lower; }
inline bool is_letter(char32_t c) {
    return c < 0x80 ? (c | 0x20U) - 'a' < 26 : classify_wide(c) <= CharClass::OtherLetter;
}
inline bool is_name_start(char32_t c) { return c == '_' || is_letter(c); }
inline bool is_name_part(char32_t c) {
    return c < 0x80 ? is_name_start(c) || is_digit(c) : classify_wide(c) <= CharClass::Digit;
}
/// A format character, such as a zero-width space or a direction mark.
inline bool is_invisible(char32_t c) { return c >= 0x80 && classify_wide(c) == CharClass::Invisible; }
inline bool is_gap(char32_t c) { return is_blank(c) || is_invisible(c); }
/// A space that the language does not count as one, such as U+3000.
inline bool is_odd_space(char32_t c) { return c > 0xA0 && classify_wide(c) == CharClass::Space; }
inline bool is_any_space(char32_t c) { return is_blank(c) || is_odd_space(c); }
inline bool is_speaker_part(char32_t c) {
    return is_name_part(c) || c == '.' || c == '\'' || c == '-' || c == U'’' || c == U'・' || c == U'·';
}

// These two are always inlined so that `test` is too; most calls look at one ASCII byte and return.
template <class Test> [[gnu::always_inline]] inline std::string_view trim_start(std::string_view text, Test test) {
    while (!text.empty()) {
        const CodePoint point = first_point(text);
        if (!test(point.value)) {
            break;
        }
        text.remove_prefix(point.size);
    }
    return text;
}

template <class Test> [[gnu::always_inline]] inline std::string_view trim_end(std::string_view text, Test test) {
    while (!text.empty()) {
        const CodePoint point = last_point(text);
        if (!test(point.value)) {
            break;
        }
        text.remove_suffix(point.size);
    }
    return text;
}

/// Without the blanks and invisible characters at either end.
inline std::string_view trim(std::string_view text) {
    const auto test = [](char32_t c) { return is_gap(c); };
    return trim_end(trim_start(text, test), test);
}

/// The longest start of `text` whose characters all pass `test`.
template <class Test> [[gnu::always_inline]] inline std::string_view take_while(std::string_view text, Test test) {
    return {text.data(), text.size() - trim_start(text, test).size()};
}

/// Whether `name` is certainly its own normal form, which spares nearly every lookup a copy.
bool is_normal_name(std::string_view name);
/// The form in which names compare: NFC, with no invisible characters, and one space for each run of blanks.
std::string normal_name(std::string_view name);
std::string to_nfc(std::string_view text);
std::u32string fold_case(std::string_view text);
std::string fold_case_utf8(std::string_view text);

/// The runs of characters that could be a name or a node name.
std::vector<std::string_view> words_in(std::string_view text);

/// The terminal cells that `text` takes. An emoji sequence counts as one wide character.
std::size_t display_width(std::string_view text);

/// Any bytes, made safe for a terminal or a log: controls and direction overrides are spelt out, as `<U+001B>`.
std::string printable(std::string_view text);

} // namespace plotc
