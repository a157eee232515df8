#include "report/diff.hpp"

#include "base/line_index.hpp"
#include "base/unicode.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::size_t diff_context = 3;

/// One line before and after the edits, with its line end. A side is empty if the line was added or removed.
struct LineChange {
    std::string_view before;
    std::string after;
};

/// Whether it only puts whole lines before the one that it stands at.
bool inserts_lines(const Edit& edit, std::uint32_t line_start) {
    return edit.span.end == line_start && (edit.replacement.ends_with('\n') || edit.replacement.ends_with('\r'));
}

/// Every line of the file. Where edits leave more or fewer lines than they found, the lines are paired from the top.
std::vector<LineChange> line_changes(const SourceFile& file, std::span<const Edit> edits) {
    const std::vector<std::string_view> lines = split_lines(file.text);
    std::vector<LineChange> changes;
    for (std::size_t next = 0; next < lines.size() || !edits.empty();) {
        const std::size_t first = next;
        const auto begin = next < lines.size() ? file.slice_of(lines[next]).begin : file.slice_of(file.text).end;
        Slice part{begin, begin};
        std::size_t taken = !edits.empty() && inserts_lines(edits.front(), begin) ? 1 : 0;
        std::string after = edited_text(file, part, edits.first(taken));
        // A line is taken in for as long as an edit reaches into it, or has removed the line end before it.
        for (bool is_open = taken == 0; is_open;) {
            part.end = next < lines.size() ? file.slice_of(lines[next++]).end : part.end;
            while (taken < edits.size() && (edits[taken].span.begin < part.end || next == lines.size())) {
                ++taken;
            }
            if (taken == 0 || edits[taken - 1].span.end <= part.end) {
                after = edited_text(file, part, edits.first(taken));
                is_open = next < lines.size() && !after.empty() && !after.ends_with('\n') && !after.ends_with('\r');
            }
        }
        const std::vector<std::string_view> new_lines = split_lines(after);
        for (std::size_t i = 0; first + i < next || i < new_lines.size(); ++i) {
            changes.push_back(
                {first + i < next ? lines[first + i] : "", std::string(i < new_lines.size() ? new_lines[i] : "")});
        }
        edits = edits.subspan(taken);
    }
    return changes;
}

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

std::string unified_diff(const Sources& sources, const FileEdits& change, Paint paint) {
    const std::string& path = sources[change.file].path;
    const std::vector<LineChange> lines = line_changes(sources[change.file], change.edits);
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
