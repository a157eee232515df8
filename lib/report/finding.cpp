#include "report/finding.hpp"

#include "base/line_index.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace plotc {
namespace {

Location location_of(const SourceFile& file, const LineIndex& lines, Slice slice) {
    const LineColumn start = lines.position_of(slice.begin, ColumnUnit::CodePoints);
    const Slice line = lines.line(start.line);
    slice.begin = std::clamp(slice.begin, line.begin, line.end);
    slice.end = std::clamp(slice.end, slice.begin, line.end);
    return {file.path,        file.lines_left_out_above + start.line + 1,
            start.column + 1, lines.position_of(slice.end, ColumnUnit::CodePoints).column + 1,
            file.view(line),  {slice.begin - line.begin, slice.end - line.begin}};
}

} // namespace

std::vector<Location> locate(const Sources& sources, std::span<const Span> spans) {
    std::vector<std::uint32_t> order(spans.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return spans[i]; });
    std::vector<Location> locations(spans.size());
    std::optional<LineIndex> lines;
    FileId file = none<FileId>;
    for (const std::uint32_t i : order) {
        if (std::exchange(file, spans[i].file) != spans[i].file) {
            lines.emplace(sources[file].text);
        }
        locations[i] = location_of(sources[file], *lines, spans[i].slice());
    }
    return locations;
}

void locate_in_order(const Sources& sources, std::vector<Finding>& findings) {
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
}

void locate(const Sources& sources, std::vector<Finding>& findings) {
    locate_in_order(sources, findings);
    sort_findings(findings);
}

FailureWithFindings::FailureWithFindings(const Failure& summary, Sources files, Diagnostics causes)
    : Failure(summary), sources(std::make_shared<const Sources>(std::move(files))) {
    for (Diagnostic& cause : causes) {
        findings.push_back({std::move(cause), Severity::Error});
    }
    locate(*sources, findings);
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
