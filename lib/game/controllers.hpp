// A Unity project's animator controllers, found by their guids and read only when they are needed.
#pragma once

#include "unity_assets/controller.hpp"

namespace plotc {

class Controllers {
  public:
    struct Found {
        std::string path; ///< Of the controller that has the states.
        unity::Controller controller;
        bool is_overridden = false; ///< An override controller may give its blend trees other clips.
    };

    /// `paths` are all of the project's files.
    Controllers(const FileSystem& files, const std::string& root, const std::vector<std::string>& paths);

    /// Follows override controllers. Null if it is not in the project, or cannot be read.
    const Found* find(const std::string& guid);

    /// The path that gives `hash`, if the project still has its names: a deleted state often stays in its file, a copy
    /// of a controller keeps the old names, and a state is first named after its clip. `states` are those of the layer.
    std::optional<std::string> former_path(std::int32_t hash, std::span<const AnimatorState> states);

  private:
    struct NamesInFile {
        std::vector<std::string> machines;
        std::vector<std::string> all;
    };

    std::optional<Found> read(std::string guid);
    SourceFile read_text(const std::string& path) const;
    const std::vector<NamesInFile>& names();

    const FileSystem& files_;
    std::vector<std::string> paths_;
    std::vector<std::string> clip_names_;
    Listing searched_;
    unity::GuidIndex others_;
    std::map<std::string, std::string> by_guid_;
    std::map<std::string, std::optional<Found>> found_;
    std::vector<NamesInFile> names_;
};

} // namespace plotc
