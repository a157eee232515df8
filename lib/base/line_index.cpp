#include "base/line_index.hpp"

#include "base/scan.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace plotc {
namespace {

constexpr std::uint32_t bytes_between_milestones = 256;

} // namespace

LineIndex::LineIndex(std::string_view text) : text_(text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    for (std::uint32_t begin = 0; begin <= size;) {
        const auto end =
            static_cast<std::uint32_t>(find_any<'\n', '\r'>(text.data() + begin, text.data() + size) - text.data());
        lines_.push_back({begin, end});
        if (end - begin > bytes_between_milestones) {
            add_milestones(line_count() - 1);
        }
        begin = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    }
}

std::uint32_t LineIndex::Milestone::column(ColumnUnit unit) const {
    return unit == ColumnUnit::Bytes ? bytes : (unit == ColumnUnit::CodePoints ? code_points : utf16);
}

LineIndex::Milestone LineIndex::after_character(Milestone at) const {
    const CodePoint point = first_point(text_.substr(at.offset));
    return {at.offset + point.size, at.line, at.bytes + point.size, at.code_points + 1,
            at.utf16 + (point.value > 0xFFFF ? 2 : 1)};
}

void LineIndex::add_milestones(std::uint32_t line) {
    std::uint32_t last = lines_[line].begin;
    for (Milestone at{last, line}; at.offset < lines_[line].end; at = after_character(at)) {
        if (at.offset - last >= bytes_between_milestones) {
            last = milestones_.emplace_back(at).offset;
        }
    }
}

template <class Test>
LineIndex::Milestone LineIndex::last_milestone(std::uint32_t line, const Test& is_not_past) const {
    const auto after = std::ranges::partition_point(milestones_, [&](const Milestone& each) {
        return each.line < line || (each.line == line && is_not_past(each));
    });
    return after != milestones_.begin() && (after - 1)->line == line ? *(after - 1)
                                                                     : Milestone{lines_[line].begin, line};
}

LineColumn LineIndex::position_of(std::uint32_t offset, ColumnUnit unit) const {
    offset = std::min(offset, lines_.back().end);
    const auto line =
        static_cast<std::uint32_t>(std::ranges::lower_bound(lines_, offset, {}, &Slice::end) - lines_.begin());
    Milestone at = last_milestone(line, [&](const Milestone& each) { return each.offset <= offset; });
    while (at.offset < offset) {
        at = after_character(at);
    }
    return {line, at.column(unit)};
}

std::uint32_t LineIndex::offset_of(LineColumn position, ColumnUnit unit) const {
    if (position.line >= line_count()) {
        return lines_.back().end;
    }
    const auto is_not_past = [&](const Milestone& each) { return each.column(unit) <= position.column; };
    Milestone at = last_milestone(position.line, is_not_past);
    while (at.offset < lines_[position.line].end && is_not_past(after_character(at))) {
        at = after_character(at);
    }
    return at.offset;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    const LineIndex index(text);
    std::vector<std::string_view> lines;
    for (std::uint32_t number = 0; number < index.line_count() && index.line(number).begin < text.size(); ++number) {
        const std::uint32_t begin = index.line(number).begin;
        lines.push_back(text.substr(begin, index.offset_of({number + 1, 0}, ColumnUnit::Bytes) - begin));
    }
    return lines;
}

} // namespace plotc
