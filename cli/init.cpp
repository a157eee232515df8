#include "base/failure.hpp"
#include "files.hpp"
#include "output.hpp"
#include "verb.hpp"

#include <array>
#include <fmt/core.h>

namespace plotc::cli {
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

Status run_init(const std::string& folder) {
    for (const StarterFile& file : starter) {
        if (const std::string path = join_path(folder, file.name); files().kind_of(path) != FileKind::Missing) {
            throw Failure(fmt::format("{} exists already, so nothing was written", path),
                          "give `plotc init` the name of a new folder");
        }
    }
    for (const StarterFile& file : starter) {
        writer().add_rewrite(join_path(folder, file.name), std::nullopt, std::string(file.text));
    }
    commit_files();
    for (const StarterFile& file : starter) {
        log_info("wrote " + join_path(folder, file.name));
    }
    log_info(fmt::format("next: plotc play{}", folder == "." ? "" : " " + folder));
    return Status::Clean;
}

} // namespace

Verb init_verb() {
    const auto folder = std::make_shared<std::string>(".");
    return {"init",
            "Write a small working project to start from",
            {"plotc init my-story  Make the folder `my-story`, with a dialogue and a cutscene in it."},
            {{"DIR", folder.get(), "DIR", "Where to write it; `.` by default"}},
            [folder] { return run_init(*folder); }};
}

} // namespace plotc::cli
