#pragma once

#include "edit/story_change.hpp"

namespace plotc {

/// A small working project.
std::vector<NewFile> starter_files(const std::string& folder);
/// The one of those that its story starts in.
inline constexpr std::string_view starter_entry_file = "story/ferry.dlg";

/// Hands `writer` that project, and gives its files' paths. Throws a Failure if any of them exists.
std::vector<std::string> stage_starter_project(FileWriter& writer, const std::string& folder);

} // namespace plotc
