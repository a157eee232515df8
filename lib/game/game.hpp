// This folder reads the Unity project around a story: its C#, its scenes and Yarn Spinner's own files.
//
// `build` does not use it, so a bundle never depends on it. All that it finds is a warning, and where the files
// cannot tell, it says nothing but a line in `details`.
#pragma once

#include "game/game_code.hpp"
#include "game/story_components.hpp"

#include <map>

namespace plotc {

/// For each state-driven camera or object, the scene or prefab that has it.
struct Followers {
    std::vector<std::string> all;
    std::vector<std::string> unchecked;
};

struct Game {
    std::string root;
    std::vector<std::string> files; ///< All that lies in Assets and Packages, less what a search passes over.
    bool is_listed_whole = true;
    Sources sources; ///< What the spans here point into, under absolute paths.
    yarn::Host host;
    std::vector<NodeStart> starts;
    std::vector<GameFinding> findings;
    Followers cameras;
    Followers driven_objects;
    std::vector<StoryComponent> story_components;
    std::map<std::string, std::string> damaged; ///< The scenes and prefabs that were given up, and why.
    std::vector<std::string> details;           ///< For the log, with `-v`.
};

/// `root` is a Unity project's.
Game read_game(const FileSystem& files, const std::string& root);

/// Adds a finding for each certain start of a title that none of `scripts` has.
void check_starts(const FileSystem& files, const std::set<std::string>& scripts, Game& game);

/// "3 scenes, 40 C# files and 2 ink files", for a project in which there is nothing to check.
std::string describe_contents(const Game& game);

} // namespace plotc
