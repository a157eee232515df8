// Between byte offsets, which the compiler uses, and lines and columns, which people and editors do.
#pragma once

#include "base/source.hpp"

#include <vector>

namespace plotc {

/// What a column counts. Reports count code points; the Language Server Protocol counts UTF-16 units unless both sides
/// agree on another.
enum class ColumnUnit : std::uint8_t { Bytes, CodePoints, Utf16 };

/// Both count from 0.
struct LineColumn {
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    bool operator==(const LineColumn&) const = default;
};

/// A line ends at LF, at CRLF or at a CR alone. No look-up reads more than a few hundred bytes, however long the line.
class LineIndex {
  public:
    /// `text` is valid UTF-8, and must outlive the index.
    explicit LineIndex(std::string_view text);

    /// A text that ends with a line end has an empty last line.
    std::uint32_t line_count() const { return static_cast<std::uint32_t>(lines_.size()); }
    /// Without its line end.
    Slice line(std::uint32_t number) const { return lines_[number]; }

    /// An offset past the text is its end, and one between a CR and its LF is the start of the next line.
    LineColumn position_of(std::uint32_t offset, ColumnUnit unit) const;
    /// A line past the last is the end of the text, a column past its line is that line's end, and one in the middle of
    /// a character is that character's start.
    std::uint32_t offset_of(LineColumn position, ColumnUnit unit) const;

  private:
    /// The start of a character, and its column in each unit.
    struct Milestone {
        std::uint32_t offset = 0;
        std::uint32_t line = 0;
        std::uint32_t bytes = 0;
        std::uint32_t code_points = 0;
        std::uint32_t utf16 = 0;

        std::uint32_t column(ColumnUnit unit) const;
    };

    Milestone after_character(Milestone at) const;
    void add_milestones(std::uint32_t line);
    /// The last milestone on `line` that passes `is_not_past`, or else the start of that line.
    template <class Test> Milestone last_milestone(std::uint32_t line, const Test& is_not_past) const;

    std::string_view text_;
    std::vector<Slice> lines_;
    std::vector<Milestone> milestones_; ///< Only long lines have any.
};

/// Each line with its line end. Nothing follows the last line end.
std::vector<std::string_view> split_lines(std::string_view text);

} // namespace plotc
