// What a game's C# says about its story, with the names in each file looked up in the others.
#pragma once

#include "system/file_system.hpp"
#include "yarn/host.hpp"

#include <set>

namespace plotc {

/// A place where the game starts a node whose title is written out.
struct NodeStart {
    std::string title;
    Span span;
    bool is_certain = false; ///< If not, it may never happen, or the text may be no title.
    bool is_by_runner = false;
};

struct CodeFile {
    std::string path;
    /// It is one of Yarn Spinner's samples. What it defines is there to be used, but says nothing about the game.
    bool is_borrowed = false;
};

struct GameCode {
    yarn::Host host; ///< Without what scenes and settings add.
    std::vector<NodeStart> starts;
    bool defines_anything = false;
    bool reads_start_node = false;
    std::set<std::string, std::less<>> assigned_members;
    bool has_unread_file = false;
    std::vector<std::string> details; ///< For `-v`: what could not be known, and why.
};

/// The files that spans point into are added to `sources`, under their absolute paths.
GameCode read_game_code(const FileSystem& files, std::span<const CodeFile> paths, Sources& sources);

} // namespace plotc
