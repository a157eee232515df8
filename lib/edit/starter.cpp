#include "edit/starter.hpp"

#include <array>
#include <fmt/core.h>

namespace plotc {
namespace {

struct StarterFile {
    std::string_view name;
    std::string_view text;
};

constexpr std::array starter{
    StarterFile{"plotc.toml", R"([project]
language = 1
sources = ["story/**"]

[lint]
alternation = "turns" # turns | strict | off

[rules]
# unreachable-node = "error" # error | warning | off; `plotc rules` lists them
)"},
    StarterFile{"story/game.dlg",
                R"(// What the whole story shares: who speaks, what is remembered, and what the game can do.
player Hero
npc Ferrywoman "The ferrywoman"

var coins: int 0..99 = 3

command PlaySound(clip: string)
)"},
    StarterFile{"story/ferry.dlg", R"(// Try `plotc play`. Then misspell a link, and try `plotc check`.
== bank
The river is high, and there is one boat.
Ferrywoman: Two coins to cross.
-> haggle

== haggle
* [once] Hero: Is it safe?
    Ferrywoman (shrugging): It has been so far.
    -> haggle
* [if coins >= 2] Hero: Here you are.
    ~ coins -= 2
    @PlaySound: coins
    -> across
* Walk away

== across
@Play: crossing
You step ashore. Coins left: {coins}.
)"},
    StarterFile{"story/crossing.plot", R"(// A cutscene: one command a line.
CreateActor:boat,Ferry
SetPosition:boat,0|0|12,4
Await
RemoveActor:boat
)"},
};

} // namespace

std::vector<std::string> stage_starter_project(FileWriter& writer, const std::string& folder) {
    for (const StarterFile& file : starter) {
        if (const std::string path = join_path(folder, file.name); writer.view().kind_of(path) != FileKind::Missing) {
            throw Failure(fmt::format("{} exists already, so nothing was written", path),
                          "give `plotc init` the name of a new folder");
        }
    }
    std::vector<std::string> paths;
    for (const StarterFile& file : starter) {
        writer.add_rewrite(paths.emplace_back(join_path(folder, file.name)), std::nullopt, std::string(file.text));
    }
    return paths;
}

} // namespace plotc
