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
entries = ["ferry"] # where the game starts the story; list each such place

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
    StarterFile{starter_entry_file, R"(// Try `plotc play`. Then misspell a link, and try `plotc check`.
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
    StarterFile{"story/ferry.playtest", R"(// Try `plotc test`. Then change the fare in ferry.dlg, and try it again.
test two coins pay for the crossing
    start ferry
    see Ferrywoman: Two coins to cross.
    choose Here you are
    see @PlaySound: coins
    expect coins == 1
    end in ferry.across

test one coin is not enough
    set coins = 1
    start ferry
    no offer Here you are
    choose Walk away
    end

// These are proved for every way of playing.
test whatever the player does
    can always reach ferry.across
    always coins >= 1
)"},
};

} // namespace

std::vector<NewFile> starter_files(const std::string& folder) {
    std::vector<NewFile> files;
    std::ranges::transform(starter, std::back_inserter(files), [&](const StarterFile& file) {
        return NewFile{join_path(folder, file.name), std::string(file.text)};
    });
    return files;
}

std::vector<std::string> stage_starter_project(FileWriter& writer, const std::string& folder) {
    const std::vector<NewFile> files = starter_files(folder);
    for (const NewFile& file : files) {
        if (writer.view().kind_of(file.path) != FileKind::Missing) {
            throw Failure(fmt::format("{} exists already, so nothing was written", file.path),
                          "give `plotc init` the name of a new folder");
        }
    }
    std::vector<std::string> paths;
    for (const NewFile& file : files) {
        writer.add_rewrite(paths.emplace_back(file.path), std::nullopt, file.text);
    }
    return paths;
}

} // namespace plotc
