#include "ide_project.hpp"

#include "base/line_index.hpp"

namespace plotc::test {
namespace {

constexpr const char* inn_declarations = R"(// What all scenes share.

npc Guard "Gate guard 💂"
enum Mood = Calm, Angry = 5
// What the hero carries.
// plotc: allow unused-declaration
// Never *negative*.
var gold: int 0..999 = 12 #was:coins
var mood = Mood.Calm  // how the guard feels
extern hour: int 0..23
let price(base: int) = max(1, base - hour)
actor Gate
assets Sound = "sounds/*"
animator GullAnim = "Gull.controller"
animator DoorAnim
    Base Layer
        Closed
        Moving
            Opening
drive is_open: bool by DoorAnim
    Moving = true
    else = false
// Swings it open.
command OpenDoor(door: actor, seconds: float 0.. = 1)
command Ring(expose clip: Sound, note: string = "a, b")
command Animate(door: state of DoorAnim, gull: state of GullAnim = Idle)
function has_item(item: string, least: int = 1): bool
instance big_chest = chest
    coins = 50
    lid.clip = bell
)";

} // namespace

EditedProject::EditedProject(const Files& files) {
    for (const auto& [name, bytes] : files) {
        disk.put("/game/" + name, bytes);
    }
    Request request{&disk};
    request.reads_game = true;
    request.tests = TestUse::Check;
    compilation = compile(open_project(split_by_project(request).at(0)));
}

FileId EditedProject::file(std::string_view name) const {
    for (const FileId id : compilation.project.files.ids()) {
        if (file_name(compilation.project.files[id].path) == file_name(name)) {
            return id;
        }
    }
    throw std::logic_error("the project has no " + std::string(name));
}

std::uint32_t EditedProject::offset(std::string_view name, std::string_view marked) const {
    const std::size_t mark = marked.find('^');
    const std::size_t found = text(name).find(std::string(marked).erase(mark, 1));
    if (found == std::string::npos) {
        throw std::logic_error("the file has no " + std::string(marked));
    }
    return static_cast<std::uint32_t>(found + mark);
}

std::string EditedProject::spell(Span span) const {
    const SourceFile& source = compilation.project.sources[span.file];
    const std::uint32_t line = LineIndex(source.text).position_of(span.begin, ColumnUnit::Bytes).line + 1;
    return std::string(file_name(source.path)) + ":" + std::to_string(line) + ":" +
           std::string(source.view(span.slice()));
}

const Files& inn_files() {
    static const Files files{
        {"plotc.toml", "[project]\nentries = [\"inn\"]\n"},
        {"sounds/creak.ogg", ""},
        {"sounds/creak.ogg.meta", ""},
        {"sounds/bell.ogg", ""},
        {"Gull.controller", "%YAML 1.1\n--- !u!91 &9100000\nAnimatorController:\n  m_AnimatorLayers:\n"
                            "  - m_Name: Base Layer\n    m_StateMachine: {fileID: 1}\n"
                            "--- !u!1107 &1\nAnimatorStateMachine:\n  m_Name: Base Layer\n  m_ChildStates:\n"
                            "  - m_State: {fileID: 2}\n  m_ChildStateMachines: []\n"
                            "--- !u!1102 &2\nAnimatorState:\n  m_Name: Idle\n"},
        {"game.dlg", inn_declarations},
        {"chest.dlg", R"(param coins: int 1..500 = 20
local opened = false
== open
@Ring: creak  #id:lid
~ opened = true
You find {coins, plural, one {a coin} other {# coins}}.
)"},
        {"inn.dlg", R"(// The way in.
== start
Guard: Halt! 🛑 {if gold > 5: Rich | Poor}?  #id:halt
* [if has_item("a, (b", 2) and not is_open] Pay {price(3)}
    ~ gold -= price(3)
    * Tip
        ~ mood = Calm
    -> sell("rope", gold)
* Leave
    -> END
@OpenDoor: Gate, 2.5
@Animate: Opening, Idle
@Play: arrival
-> big_chest

== sell(item: string, cost: int 0..999 = 1)
The {item} is {cost}; you came {visits(start)} times. {chest.opened}
)"},
        {"arrival.plot",
         "// The hero walks in.\nCreateActor:hero,Knight\nSetPosition:hero,0|0|4.5,2\nRemoveActor:hero\n"},
        {"inn.playtest", R"(test paying costs gold
    set gold = 20
    start inn
    see #halt
    choose Pay
    expect gold < 20  // some

// Of the shop.
// And its rope.
test rope is sold
    start inn.sell("rope", 2)
    can always reach inn.start
)"}};
    return files;
}

const Files& ferry_files() {
    static const Files files{{"ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.23f1\n"},
                             {"Assets/Stage.cs", R"(class Stage {
    /// <summary>
    /// Fades to <see cref="Black"/> if <c>level</c> &lt; 1: <<fade <level>>>
    /// </summary>
    /// <param name="level">How dark.</param>
    [YarnCommand("fade")]
    public static void Fade(float level, bool wait = true) {}
    [YarnCommand("walk")]
    public void Walk(string place) {}
    // How heavy it is.
    [YarnFunction("weight")]
    public static float Weight(string item) { return 1; }
}
)"},
                             {"Assets/Ferry.yarn", R"(// Where it begins.
title: Start
tags: river
---
<<enum Tide>>
    <<case Low>>  // mud
    <<case High>>
<<endenum>>
/// What the fare is paid with.
<<declare $coins = 1>>
<<declare $tide = Tide.Low>>
Ferryman: All aboard 🚢, {$coins} coins. #line:hello
-> Pay <<if $coins >= weight("bag") and not $paid>>
    <<set $coins -= dice(2)>>
    <<if visited("Jetty")>>
        <<fade 0.5 false>>
        <<if $tide == .High>>
            <<splash "a lot" {$coins}>>
        <<endif>>
    <<else>>
        <<walk Mae pier>>
    <<endif>>
-> Wait
<<wait 2>>
<<splash>>
<<jump Jetty>>
===

title: Jetty
when: once
---
Ferryman: Three coins.
===
title: Jetty
when: always
---
<<set $paid to true>>
===
)"}};
    return files;
}

Files with_change(Files files, std::string_view name, std::string_view before, std::string_view after) {
    for (auto& [path, text] : files) {
        if (file_name(path) == name) {
            text.replace(text.find(before), before.size(), after);
        }
    }
    return files;
}

} // namespace plotc::test
