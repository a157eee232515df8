// Paths as people type them, in the shells of each system, turned into those that plotc compares and shows.
#pragma once

#include <string>
#include <vector>

namespace plotc::cli {

/// With forward slashes, and in the case that the disk has.
std::string read_typed_path(const std::string& typed);

/// The same for each. Windows's shells leave `*.dlg` to the program, so there this also puts the files in its place.
std::vector<std::string> read_typed_paths(const std::vector<std::string>& typed);

} // namespace plotc::cli
