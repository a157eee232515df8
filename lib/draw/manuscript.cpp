#include "draw/manuscript.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>

namespace plotc {

std::string scene_heading(const Manuscript& manuscript, std::size_t scene) {
    return fmt::format("{}. {}", scene + 1, manuscript.scenes[scene].name);
}

std::string scene_anchor(std::size_t scene) { return fmt::format("scene-{}", scene + 1); }

std::string_view gap_before(std::span<const Phrase> phrases, std::size_t index) {
    if (index == 0 || (phrases[index].is_prose() && phrases[index - 1].is_prose())) {
        return "";
    }
    const Phrase& phrase = phrases[index];
    return phrase.is == Phrase::Is::Note && (phrase.text == ":" || phrase.text == ",") ? "" : " ";
}

std::string escape_phrase(std::string_view text, std::string (*escape)(std::string_view)) {
    const auto is_ordinary = [](char32_t c) {
        return c != '\n' && c != '\t' && (c < 0x202A || c > 0x202C) && (c < 0x2066 || c > 0x2069);
    };
    std::string escaped;
    while (!text.empty()) {
        const std::string_view ordinary = take_while(text, is_ordinary);
        const std::string_view other = text.substr(ordinary.size(), first_point(text.substr(ordinary.size())).size);
        escaped.append(escape(ordinary)).append(other == "\n" ? "<br>" : (other == "\t" ? " " : other));
        text.remove_prefix(ordinary.size() + other.size());
    }
    return escaped;
}

} // namespace plotc
