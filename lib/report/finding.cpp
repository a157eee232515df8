#include "report/finding.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace plotc {
namespace {

/// Moves forward through one file.
class Cursor {
  public:
    explicit Cursor(const SourceFile& file) : file_(&file), line_(file.line_at(0)) {}

    Location location_of(Slice slice) {
        const std::string& text = file_->text;
        slice.begin = std::min(slice.begin, static_cast<std::uint32_t>(text.size()));
        while (line_.end < slice.begin) {
            offset_ = line_.end + (text.compare(line_.end, 2, "\r\n") == 0 ? 2 : 1);
            line_ = file_->line_at(offset_);
            column_ = 1;
            ++number_;
        }
        slice.begin = std::max(slice.begin, offset_);
        slice.end = std::clamp(slice.end, slice.begin, line_.end);
        column_ += count_points(file_->view({std::exchange(offset_, slice.begin), slice.begin}));
        return {file_->path,
                number_,
                column_,
                column_ + count_points(file_->view(slice)),
                file_->view(line_),
                {slice.begin - line_.begin, slice.end - line_.begin}};
    }

  private:
    const SourceFile* file_;
    Slice line_;
    std::uint32_t number_ = 1;
    std::uint32_t offset_ = 0;
    std::uint32_t column_ = 1;
};

} // namespace

std::vector<Location> locate(const Sources& sources, std::span<const Span> spans) {
    std::vector<std::uint32_t> order(spans.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return spans[i]; });
    std::vector<Location> locations(spans.size());
    std::optional<Cursor> cursor;
    FileId file = none<FileId>;
    for (const std::uint32_t i : order) {
        if (std::exchange(file, spans[i].file) != spans[i].file) {
            cursor.emplace(sources[file]);
        }
        locations[i] = cursor->location_of(spans[i].slice());
    }
    return locations;
}

void locate(const Sources& sources, std::vector<Finding>& findings) {
    std::vector<Span> spans;
    for (const Finding& finding : findings) {
        spans.push_back(finding.diagnostic.span);
        std::ranges::transform(finding.diagnostic.notes, std::back_inserter(spans), &Note::span);
    }
    const std::vector<Location> locations = locate(sources, spans);
    auto next = locations.begin();
    for (Finding& finding : findings) {
        finding.location = *next++;
        finding.note_locations.assign(next, next + std::ssize(finding.diagnostic.notes));
        next += std::ssize(finding.diagnostic.notes);
    }
    sort_findings(findings);
}

void sort_findings(std::vector<Finding>& findings) {
    const auto position = [](const Finding& finding) {
        return std::tuple(finding.location.file, finding.location.line, finding.location.column,
                          finding.diagnostic.rule);
    };
    if (!std::ranges::is_sorted(findings, {}, position)) {
        std::ranges::stable_sort(findings, {}, position);
    }
}

void merge_findings(std::vector<Finding>& findings) {
    sort_findings(findings);
    const auto is_same = [](const Finding& one, const Finding& other) {
        return one.location.line == other.location.line && one.location.column == other.location.column &&
               one.location.file == other.location.file && one.diagnostic.message == other.diagnostic.message;
    };
    findings.erase(std::unique(findings.begin(), findings.end(), is_same), findings.end());
}

std::size_t count(std::span<const Finding> findings, Severity severity) {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

} // namespace plotc
