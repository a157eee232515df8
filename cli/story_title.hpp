// What a page about a story is called.
#pragma once

#include "files.hpp"
#include "project_options.hpp"

namespace plotc::cli {

/// The name of the one PATH, or else of the project's folder.
inline std::string story_title(const ProjectOptions& options, const Project& project) {
    const std::vector<std::string>& paths = options.paths;
    return std::string(
        file_name(paths.size() == 1 && paths[0] != "-" ? files().absolute_path(paths[0]) : project.root));
}

} // namespace plotc::cli
