#include "draw/label.hpp"

#include "base/unicode.hpp"

namespace plotc {
namespace {

/// Whether a line may start with `point`: not in the middle of an accented letter or an emoji, nor with a full stop.
bool may_start_label_line(char32_t before, char32_t point) {
    constexpr char32_t joiner = 0x200D;
    const bool is_skin_tone = point >= 0x1F3FB && point <= 0x1F3FF;
    return before != joiner && !is_skin_tone && !is_invisible(point) &&
           (point < 0x80 || classify_wide(point) != CharClass::Mark) &&
           std::u32string_view(U"。、，！？」』）").find(point) == std::u32string_view::npos;
}

/// How many bytes of `text` go on one line.
std::size_t fit_label_line(std::string_view text, std::size_t width, bool keeps_words) {
    const std::size_t most_bytes = width * 16;
    std::size_t size = 0;
    std::size_t cells = 0;
    std::size_t last_space = 0;
    char32_t before = 0;
    for (const CodePoint point : CodePoints(text)) {
        last_space = point.value == ' ' ? size : last_space;
        cells += point.value < 0x80 ? 1 : display_width(text.substr(size, point.size));
        if (size > most_bytes || (cells > width && size > 0 && may_start_label_line(before, point.value))) {
            return keeps_words && last_space > size / 3 ? last_space : size;
        }
        size += point.size;
        before = point.value;
    }
    return size;
}

} // namespace

std::vector<std::string> wrap_label(std::string_view text, std::size_t width, std::size_t most_lines) {
    const std::string safe = printable(text);
    std::vector<std::string> lines;
    for (std::string_view rest = trim(safe); !rest.empty();) {
        if (lines.size() == most_lines) {
            lines.back() += "…";
            break;
        }
        const std::size_t size = fit_label_line(rest, width, most_lines > 1);
        lines.emplace_back(trim_end(rest.substr(0, size), is_blank));
        rest = trim_start(rest.substr(size), is_blank);
    }
    return lines;
}

std::string shorten_label(std::string_view text, std::size_t width) {
    const std::vector<std::string> lines = wrap_label(text, width, 1);
    return lines.empty() ? "" : lines.front();
}

std::string escape_markup(std::string_view text) {
    const std::string safe = printable(text);
    std::string escaped;
    for (const CodePoint point : CodePoints(safe)) {
        switch (point.value) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        // XML cannot hold these two, even as references.
        case 0xFFFE:
        case 0xFFFF: append_utf8(escaped, 0xFFFD); break;
        default: append_utf8(escaped, point.value);
        }
    }
    return escaped;
}

} // namespace plotc
