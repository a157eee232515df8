// Finds and reads the string tables that a Yarn project lists.
#pragma once

#include "project/project.hpp"
#include "project/yarn_project.hpp"

namespace plotc {

/// `unity_root` is empty if it lies in no Unity project. A table that cannot be read becomes one of `game_findings`.
void open_string_tables(Project& project, const YarnProject& yarn, const std::string& unity_root);

} // namespace plotc
