// This folder makes text for a terminal or a CI service: findings, baselines, diffs, counts and transcripts. It returns
// strings and prints nothing.
//
// Phases report Diagnostics, which know only a rule and byte offsets. A Finding is one as it is shown, with its
// severity settled by the project and its offsets turned into lines and columns. Every format is made from Findings
// alone.
#pragma once

#include "base/failure.hpp"
#include "lint/catalogue.hpp"

#include <memory>

namespace plotc {

/// Lines and columns start at 1, and columns count code points. It points into the Sources.
struct Location {
    std::string_view file;
    std::uint32_t line = 1;
    std::uint32_t column = 1;
    std::uint32_t end_column = 1; ///< Exclusive. A location never runs past its line.
    std::string_view line_text;
    Slice marked; ///< Within `line_text`.
};

struct Finding {
    Diagnostic diagnostic;
    Severity severity = Severity::Error;
    Location location;
    std::vector<Location> note_locations; ///< One for each of the diagnostic's notes.
};

/// A Failure whose causes lie in a file. A caller that can show findings shows these too.
struct FailureWithFindings : Failure {
    /// Each of `causes` is an error, and there is at least one.
    FailureWithFindings(const Failure& summary, Sources files, Diagnostics causes);

    std::shared_ptr<const Sources> sources; ///< The findings point into these.
    std::vector<Finding> findings;
};

/// Fills in the locations, reading each file once however many there are, and sorts by file and position.
void locate(const Sources& sources, std::vector<Finding>& findings);
/// The same, and leaves them in their order.
void locate_in_order(const Sources& sources, std::vector<Finding>& findings);

/// The locations of any spans, in the same order.
std::vector<Location> locate(const Sources& sources, std::span<const Span> spans);

/// By file name, then position.
void sort_findings(std::vector<Finding>& findings);
/// Sorts the findings of several projects, and keeps one of each that they have in a script that they share.
void merge_findings(std::vector<Finding>& findings);

std::size_t count(std::span<const Finding> findings, Severity severity);

} // namespace plotc
