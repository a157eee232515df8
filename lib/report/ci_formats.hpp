// The formats that CI services read.
#pragma once

#include "report/finding.hpp"

namespace plotc {

/// SARIF 2.1.0, with what GitHub's code scanning asks for beyond the schema.
std::string format_sarif(std::span<const Finding> findings, std::string_view version);
/// Workflow commands, which GitHub Actions turns into annotations.
std::string format_github(std::span<const Finding> findings);
/// A GitLab Code Quality report.
std::string format_gitlab(std::span<const Finding> findings);

/// What a finding is about, less whitespace: it stays the same when the line is moved, indented or tagged.
std::string subject_of(const Finding& finding);

} // namespace plotc
