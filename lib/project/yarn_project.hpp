// The files that a .yarnproject takes in.
#pragma once

#include "system/file_system.hpp"
#include "yarn/definitions.hpp"

#include <set>

namespace plotc {

bool is_yarn_project_name(std::string_view path);
bool is_definitions_name(std::string_view path);

struct YarnProject {
    std::string path; ///< Absolute, as are the others.
    yarn::ProjectSettings settings;
    /// Its .yarn files, the .dlg and .plot files beside them, and its definitions.
    std::set<std::string> files;
    /// The .yarn files below its folder that it leaves out. They are drafts, and no other project's.
    std::set<std::string> left_out;
    std::set<std::string> tests; ///< The .playtest files beside its scripts.
    Listing searched;
    std::vector<std::string> remarks;
};

/// Throws Failure.
YarnProject find_yarn_files(const FileSystem& files, const std::string& path);

/// The .yarnproject files in the nearest folder at or above `folder` that has any.
std::vector<std::string> yarn_projects_above(const FileSystem& files, std::string folder);

} // namespace plotc
