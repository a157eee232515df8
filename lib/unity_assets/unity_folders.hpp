// The layout of a Unity project: where its root is, and which of its folders hold nothing of the team's own.
#pragma once

#include "system/file_system.hpp"

#include <map>

namespace plotc::unity {

/// It remembers what it has looked at, so one search should use one of these, on one thread.
class UnityFolders {
  public:
    explicit UnityFolders(const FileSystem& files) : files_(files) {}

    /// The nearest folder at or above `folder` that holds Assets and ProjectSettings; empty if there is none.
    const std::string& root_of(const std::string& folder);

    /// Whether a search should stay out of `folder`: it is Unity's own, a built game, Yarn Spinner's package or
    /// `node_modules`.
    bool is_passed_over(const std::string& folder);
    /// Whether `folder` is Yarn Spinner's own package, or that of its samples, copied into the project.
    bool is_yarn_package(const std::string& folder) const;

  private:
    bool holds(const std::string& folder, std::string_view name) const;
    bool is_built_game(const std::string& folder, const std::string& root) const;

    const FileSystem& files_;
    std::map<std::string, std::string> roots_;
};

} // namespace plotc::unity
