// This folder reads the Unity project around a story: its C#, its scenes and Yarn Spinner's own files.
//
// `build` does not use it, so a bundle never depends on it. All that it finds is a warning, and where the files
// cannot tell, it says nothing but a line in `details`.
#pragma once

#include "game/game_code.hpp"
#include "unity_assets/scene_file.hpp"

#include <map>

namespace plotc {

struct GameFinding {
    Diagnostic diagnostic;
    std::vector<std::string> scenes; ///< Those that have it, if it is written in a prefab.
};

struct Game {
    std::string root;
    std::vector<std::string> files; ///< All that lies in Assets and Packages, less what a search passes over.
    bool is_listed_whole = true;
    Sources sources; ///< What the spans here point into, under absolute paths.
    yarn::Host host;
    std::vector<NodeStart> starts;
    std::vector<GameFinding> findings;
    std::vector<std::string> cameras;           ///< For each, the scene or prefab that has it.
    std::vector<std::string> unchecked_cameras; ///< The same, for those of them that were passed over.
    std::map<std::string, std::string> damaged; ///< The scenes and prefabs that were given up, and why.
    std::vector<std::string> details;           ///< For the log, with `-v`.

    /// Adds the line to `sources`.
    Span span_of(const unity::Place& place);
};

/// `root` is a Unity project's.
Game read_game(const FileSystem& files, const std::string& root);

/// Adds a finding for each certain start of a title that none of `scripts` has.
void check_starts(const FileSystem& files, const std::set<std::string>& scripts, Game& game);

/// "3 scenes, 40 C# files and 2 ink files", for a project in which there is nothing to check.
std::string describe_contents(const Game& game);

} // namespace plotc
