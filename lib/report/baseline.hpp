// The warnings that a project has accepted for now, so that only new ones fail it. A warning is known by its rule, its
// file and the text that it marks, never by its line.
#pragma once

#include "report/finding.hpp"
#include "system/file_system.hpp"

namespace plotc {

/// Lists the findings of rules that are warnings by default. Files are named relative to `path`, where it will be kept.
std::string make_baseline(const FileSystem& files, std::span<const Finding> findings, const std::string& path);

/// Removes what `baseline` lists, each as often as it is listed, and gives how many those were. Throws Failure.
std::size_t subtract_baseline(const FileSystem& files, std::vector<Finding>& findings, std::string_view baseline,
                              const std::string& path);

} // namespace plotc
