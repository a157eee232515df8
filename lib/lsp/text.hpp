// An editor's text, and the changes that it sends.
#pragma once

#include "base/line_index.hpp"

#include <memory>
#include <span>

namespace plotc::lsp {

struct Range {
    LineColumn start;
    LineColumn end;
};

struct TextChange {
    std::optional<Range> range; ///< Without one, the whole text is replaced.
    std::string_view text;
};

/// It never changes, so any thread may read it. A few editors leave a file's BOM in the text, and count it as a column
/// of the first line. Offsets here never count it, as the compiler's do not.
class Text {
  public:
    /// `whole` is valid UTF-8.
    explicit Text(std::string whole);
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;

    const std::string& whole() const { return whole_; }
    std::string_view body() const { return std::string_view(whole_).substr(bom_bytes_); }
    /// How far the BOM pushes the first line to the right.
    std::uint32_t bom_columns(ColumnUnit unit) const;

    LineColumn position_of(std::uint32_t offset, ColumnUnit unit) const;
    std::uint32_t offset_of(LineColumn position, ColumnUnit unit) const;

    /// Each change is to the text that the ones before it left.
    static std::shared_ptr<const Text> changed(std::shared_ptr<const Text> text, std::span<const TextChange> changes,
                                               ColumnUnit unit);

  private:
    std::string whole_;
    std::uint32_t bom_bytes_ = 0;
    LineIndex lines_; ///< Of the whole.
};

} // namespace plotc::lsp
