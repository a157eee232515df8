#include "report/diff.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::size_t diff_context = 3;

std::string diff_line(char sign, std::string_view line, std::string_view style, Paint paint) {
    if (line.empty()) {
        return "";
    }
    std::string_view rest = line.substr(0, line.find_last_not_of("\r\n") + 1);
    const std::string_view end = line.substr(rest.size());
    std::string text(1, sign);
    for (std::size_t tab = rest.find('\t'); tab != std::string_view::npos; tab = rest.find('\t')) {
        text += printable(rest.substr(0, tab)) + "\t";
        rest.remove_prefix(tab + 1);
    }
    text += printable(rest);
    return (sign == ' ' ? text : paint(style, text)) +
           (end.empty() ? "\n\\ No newline at end of file\n" : (end == "\r\n" ? "\r\n" : "\n"));
}

} // namespace

std::string unified_diff(std::string_view path, std::span<const LineChange> lines, Paint paint) {
    std::vector<bool> is_shown(lines.size() + 1);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        for (std::size_t near = i - std::min(i, diff_context);
             lines[i].before != lines[i].after && near < std::min(lines.size(), i + diff_context + 1); ++near) {
            is_shown[near] = true;
        }
    }
    std::string diff = paint(Paint::bold, fmt::format("--- a/{}", printable(path))) + "\n" +
                       paint(Paint::bold, fmt::format("+++ b/{}", printable(path))) + "\n";
    std::size_t old_line = 0;
    std::size_t new_line = 0;
    for (std::size_t i = 0; i < lines.size();) {
        if (!is_shown[i]) {
            ++i;
            ++old_line;
            ++new_line;
            continue;
        }
        const std::size_t old_start = old_line;
        const std::size_t new_start = new_line;
        std::string hunk;
        std::string added;
        for (; is_shown[i]; ++i) {
            const LineChange& line = lines[i];
            old_line += line.before.empty() ? 0U : 1U;
            new_line += line.after.empty() ? 0U : 1U;
            if (line.before == line.after) {
                hunk += std::exchange(added, "") + diff_line(' ', line.before, "", paint);
            } else {
                hunk += diff_line('-', line.before, Paint::red, paint);
                added += diff_line('+', line.after, Paint::green, paint);
            }
        }
        const auto range = [](std::size_t start, std::size_t stop) {
            return fmt::format("{},{}", stop > start ? start + 1 : start, stop - start);
        };
        diff.append(paint(Paint::cyan,
                          fmt::format("@@ -{} +{} @@", range(old_start, old_line), range(new_start, new_line))))
            .append("\n")
            .append(hunk)
            .append(added);
    }
    return diff;
}

} // namespace plotc
