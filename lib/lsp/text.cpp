#include "lsp/text.hpp"

#include <algorithm>

namespace plotc::lsp {

Text::Text(std::string whole)
    : whole_(std::move(whole)), bom_bytes_(whole_.starts_with("\xEF\xBB\xBF") ? 3 : 0), lines_(whole_) {}

std::uint32_t Text::bom_columns(ColumnUnit unit) const { return lines_.position_of(bom_bytes_, unit).column; }

LineColumn Text::position_of(std::uint32_t offset, ColumnUnit unit) const {
    return lines_.position_of(offset + bom_bytes_, unit);
}

std::uint32_t Text::offset_of(LineColumn position, ColumnUnit unit) const {
    return std::max(lines_.offset_of(position, unit), bom_bytes_) - bom_bytes_;
}

std::shared_ptr<const Text> Text::changed(std::shared_ptr<const Text> text, std::span<const TextChange> changes,
                                          ColumnUnit unit) {
    while (!changes.empty()) {
        // A rename comes as thousands of changes from the bottom up. None moves the next, so one pass makes them all.
        std::vector<std::string_view> parts;
        const std::string_view old = text->whole_;
        std::size_t untouched = old.size();
        for (; !changes.empty(); changes = changes.subspan(1)) {
            const auto& [range, replacement] = changes.front();
            const std::size_t one = range ? text->lines_.offset_of(range->start, unit) : 0;
            const std::size_t other = range ? text->lines_.offset_of(range->end, unit) : old.size();
            const auto [begin, end] = std::minmax(one, other);
            if (!parts.empty() && end >= untouched) {
                break;
            }
            parts.insert(parts.end(), {old.substr(end, untouched - end), replacement});
            untouched = begin;
        }
        parts.push_back(old.substr(0, untouched));
        std::size_t size = 0;
        std::ranges::for_each(parts, [&](std::string_view part) { size += part.size(); });
        std::string whole;
        whole.reserve(size);
        std::for_each(parts.rbegin(), parts.rend(), [&](std::string_view part) { whole += part; });
        text = std::make_shared<const Text>(std::move(whole));
    }
    return text;
}

} // namespace plotc::lsp
