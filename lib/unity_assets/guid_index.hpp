// Follows a controller's references into other files, through the .meta files that give each asset its guid.
#pragma once

#include "system/file_system.hpp"
#include "unity_assets/unity_yaml.hpp"

#include <map>

namespace plotc::unity {

/// The folders whose assets the file at `path` may refer to: its Unity project's, or else `fallback`.
std::vector<std::string> asset_folders(const FileSystem& files, const std::string& path, const std::string& fallback);

/// A field at the top of the .meta beside `asset`, or one below that if `opening` starts with two spaces. It is empty
/// if there is no such field, or no .meta.
std::string meta_field(const FileSystem& files, const std::string& asset, std::string_view opening);

class GuidIndex {
  public:
    /// Nothing is searched until a guid is asked for. Each folder and file that is looked at is added to `searched`.
    GuidIndex(const FileSystem& files, std::vector<std::string> folders, Listing& searched)
        : file_system_(files), folders_(std::move(folders)), searched_(searched) {}

    /// The controller or .asset with this guid; null if it is absent or damaged, or of another kind.
    const UnityFile* objects_of(const std::string& guid);
    /// The name of a clip in an .anim file or a model.
    std::optional<std::string> clip_name(const Reference& clip);

  private:
    /// The .meta that has this guid, or nothing.
    std::string meta_of(const std::string& guid);
    /// Empty if it cannot be read.
    SourceFile read(const std::string& path);

    const FileSystem& file_system_;
    std::vector<std::string> folders_;
    Listing& searched_;
    std::map<std::string, std::string> paths_;
    std::map<std::string, UnityFile> files_;
    std::map<std::pair<std::string, std::string>, std::optional<std::string>> clips_;
};

} // namespace plotc::unity
