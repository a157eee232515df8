#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "report/formats.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

/// A tab becomes spaces in the quoted line, so that the carets under it line up at any tab width.
std::string shown(std::string_view text) {
    std::string result;
    for (std::size_t tab = text.find('\t'); tab != std::string_view::npos; tab = text.find('\t')) {
        result += printable(text.substr(0, tab)) + "    ";
        text.remove_prefix(tab + 1);
    }
    return result + printable(text);
}

/// How many bytes of `text` hold its first `points` characters.
std::size_t bytes_of_first(std::string_view text, std::size_t points) {
    return take_while(text, [&](char32_t) { return points-- > 0; }).size();
}

std::string excerpt(const Location& location, std::size_t gutter, char caret, std::string_view style, Paint paint) {
    constexpr std::size_t most_before = 60;
    constexpr std::size_t most_from_mark = 100;
    const std::string_view line = location.line_text;
    const std::string_view before = line.substr(0, location.marked.begin);
    std::size_t left = most_before;
    const std::size_t begin = trim_end(before, [&](char32_t) { return left-- > 0; }).size();
    const std::size_t end = location.marked.begin + bytes_of_first(line.substr(location.marked.begin), most_from_mark);
    const std::string lead = (begin > 0 ? "..." : "") + shown(before.substr(begin));
    const std::size_t marked_end = std::min<std::size_t>(location.marked.end, end);
    const std::string marked = shown(line.substr(location.marked.begin, marked_end - location.marked.begin));
    const std::string tail = shown(line.substr(marked_end, end - marked_end)) + (end < line.size() ? "..." : "");

    const std::string bar = paint(Paint::blue, fmt::format("{:>{}} |", "", gutter));
    std::string text = fmt::format("{} {}:{}:{}\n", paint(Paint::blue, fmt::format("{:>{}}-->", "", gutter)),
                                   printable(location.file), location.line, location.column);
    if (!line.empty()) {
        text += fmt::format("{}\n{} {}{}{}\n", bar, paint(Paint::blue, fmt::format("{:>{}} |", location.line, gutter)),
                            lead, marked, tail);
        text += fmt::format("{} {:{}}{}\n", bar, "", display_width(lead),
                            paint(style, std::string(std::max<std::size_t>(1, display_width(marked)), caret)));
    }
    return text;
}

/// A message may quote a name that is as long as a line.
std::string shortened(std::string_view message) {
    constexpr std::size_t most_points = 400;
    const std::size_t size = bytes_of_first(message, most_points);
    return printable(message.substr(0, size)) + (size < message.size() ? "..." : "");
}

} // namespace

std::string format_finding(const Finding& finding, Paint paint) {
    const Diagnostic& diagnostic = finding.diagnostic;
    const std::string_view style = finding.severity == Severity::Error ? Paint::red : Paint::yellow;
    std::uint32_t last_line = finding.location.line;
    for (const Location& location : finding.note_locations) {
        last_line = std::max(last_line, location.line);
    }
    const std::size_t gutter = std::max<std::size_t>(2, std::to_string(last_line).size());
    const auto aside = [&](std::string_view kind, std::string_view message) {
        return fmt::format("{} {}: {}\n", paint(Paint::blue, fmt::format("{:>{}} =", "", gutter)),
                           paint(Paint::bold, kind), shortened(message));
    };
    std::string text = paint(style, fmt::format("{}[{}]", name_of(finding.severity), info_of(diagnostic.rule).name)) +
                       paint(Paint::bold, ": " + shortened(diagnostic.message)) + "\n";
    text += excerpt(finding.location, gutter, '^', style, paint);
    for (std::size_t i = 0; i < diagnostic.notes.size(); ++i) {
        text += aside("note", diagnostic.notes[i].message) +
                excerpt(finding.note_locations[i], gutter, '-', Paint::blue, paint);
    }
    return diagnostic.help.empty() ? text : text + aside("help", diagnostic.help);
}

std::string summarise(std::span<const Finding> findings) {
    const std::size_t errors = count(findings, Severity::Error);
    const std::size_t warnings = findings.size() - errors;
    if (errors > 0 && warnings > 0) {
        return count_of(errors, "error") + " and " + count_of(warnings, "warning");
    }
    return errors > 0 ? count_of(errors, "error") : count_of(warnings, "warning");
}

std::string format_pretty(std::span<const Finding> findings, Paint paint,
                          const std::function<std::string(const Finding&)>& more) {
    // More than this is one cause, not many, and would scroll the first ones out of sight.
    constexpr std::size_t most_pretty_findings = 100;
    if (findings.empty()) {
        return "";
    }
    // Errors have the first claim on the places, so that a hundred warnings cannot hide what fails the run.
    std::size_t errors_left = std::min(count(findings, Severity::Error), most_pretty_findings);
    std::size_t warnings_left = most_pretty_findings - errors_left;
    std::string text;
    for (const Finding& finding : findings) {
        if (std::size_t& left = finding.severity == Severity::Error ? errors_left : warnings_left; left > 0) {
            --left;
            text += format_finding(finding, paint) + (more ? more(finding) : "") + "\n";
        }
    }
    text += paint(Paint::bold, summarise(findings));
    if (findings.size() > most_pretty_findings) {
        text += fmt::format("; {} are shown, and `--format short` lists the other {} too", most_pretty_findings,
                            findings.size() - most_pretty_findings);
    }
    return text + "\n";
}

} // namespace plotc
