// The Unity projects that a request's paths reach into, and what a Project takes from them.
#pragma once

#include "project/script_finder.hpp"
#include "unity_assets/unity_folders.hpp"

namespace plotc {

/// They are absolute. Naming plotc.toml names all that is in its folder.
std::vector<std::string> named_paths(const Request& request);

/// Reads each Unity project once, however many stories lie in it.
class Games {
  public:
    explicit Games(const FileSystem& files) : files_(files), folders_(files) {}

    /// The roots of the Unity projects whose scenes or C# lie under the request's paths. The other two are what the
    /// search for scripts has seen of those.
    std::vector<std::string> roots_under(const Request& request, const Project& searched, const FoundScripts& found);

    /// Gives `project` its host and string tables, and the findings of `request.game_roots`. Its scripts are read by
    /// now.
    void add_to(Project& project, const Request& request);

    /// Help for a request in which there is nothing to check; empty if it reaches into no Unity project.
    std::string describe(const Request& request);

  private:
    const Game& at(const std::string& root);
    void add_host(Project& project);

    const FileSystem& files_;
    unity::UnityFolders folders_;
    std::map<std::string, Game> games_;
};

} // namespace plotc
