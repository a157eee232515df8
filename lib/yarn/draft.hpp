// Declarations of a game's commands, taken from its C# or else guessed from how its Yarn scripts use them.
#pragma once

#include "sema/story.hpp"
#include "yarn/host.hpp"
#include "yarn/script.hpp"

namespace plotc::yarn {

struct Draft {
    std::string text; ///< A .dlg file, under which every use that the game takes checks clean.
    std::size_t commands = 0;
    std::size_t functions = 0;
    std::vector<std::string> lacking;      ///< Commands that are used, and that the game certainly has not.
    std::vector<std::string> undeclarable; ///< Names that a .dlg file cannot spell.
};

/// Leaves out the commands that `story` or `definitions` declare already.
Draft draft_commands(const Sources& sources, std::span<const Script> scripts, const Story& story,
                     const Definitions& definitions, const Host& host);

} // namespace plotc::yarn
