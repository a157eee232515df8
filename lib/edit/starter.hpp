#pragma once

#include "system/file_writer.hpp"

namespace plotc {

/// Hands `writer` a small working project, and gives its files' paths. Throws a Failure if any of them exists.
std::vector<std::string> stage_starter_project(FileWriter& writer, const std::string& folder);

} // namespace plotc
