#include "edit/edits.hpp"

#include <algorithm>

namespace plotc {

std::string apply_edits(std::string_view text, std::vector<Edit> edits) {
    std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.slice.begin; });
    std::string result;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        if (edit.slice.begin >= copied) {
            result.append(text.substr(copied, edit.slice.begin - copied)).append(edit.replacement);
            copied = edit.slice.end;
        }
    }
    return result.append(text.substr(copied));
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    std::size_t begin = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")) || at + 1 == text.size()) {
            lines.push_back(text.substr(begin, at + 1 - begin));
            begin = at + 1;
        }
    }
    return lines;
}

std::string formatted_text(std::span<const LineChange> lines) {
    std::string text;
    for (const LineChange& line : lines) {
        text += line.after;
    }
    return text;
}

} // namespace plotc
