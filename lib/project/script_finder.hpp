// Which files a request takes in.
#pragma once

#include "project/project.hpp"
#include "project/yarn_project.hpp"
#include "system/glob.hpp"

namespace plotc {

struct FoundScripts {
    std::vector<ProjectFile> files;
    /// The Yarn projects that the paths reach into. Each is a project of its own, and its files are not in `files`.
    std::vector<YarnProject> yarn_projects;
    std::vector<std::string> story_folders; ///< Those that hold a .plotstory file, and some of the above.
};

/// Reads `project`'s root and settings, and adds to what it has searched and its remarks. Throws Failure.
FoundScripts find_scripts(const Request& request, Project& project);

/// What `find_scripts` says of a plotc.toml that it has come upon.
std::string unused_config_remark(const FileSystem& files, const std::string& config);

/// From patterns in plotc.toml.
std::vector<Glob> make_globs(const Project& project, const std::vector<std::string>& patterns);

/// The absolute path that one of the request's paths stands for.
std::string absolute_path_of(const Request& request, const std::string& path);

} // namespace plotc
