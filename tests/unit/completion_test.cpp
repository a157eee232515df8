#include "checked_project.hpp"
#include "ide/signature_help.hpp"

#include <catch2/catch.hpp>

namespace plotc::test::completion {
namespace {

const Files harbour{
    {"game.dlg", R"(player Hero
npc Guard "Gate guard"
npc Old Man
npc Waiter
enum Mood = Calm, Angry
enum Clue = Knife, Letter
// What the hero has to spend.
var gold: int 0..999 = 12
var mood: Mood = Calm
var has_key = false
var found: set of Clue = set()
extern hour: int 0..23
let toll = 3
let price(base: int) = base - gold
actor Gate
assets Clip = "sounds/*.wav"
animator Anim
    Base Layer
        Idle
        Combat
            Idle
            Heavy Slash
// Swings it open.
command OpenDoor(door: actor, seconds: float = 1)
command Face(who: actor, mood: Mood, smiling: bool = false)
command Sound(expose clip: Clip, volume: float = 1)
command Animate(state: state of Anim)
command Caption(words: text)
function has_item(item: string): bool
)"},
    {"inn.dlg", R"(local drinks = 0
== door
Guard: Halt! #id:halt
* Hero: A friend.
    -> cellar
* Wait for {toll} hours
@Play: arrival
-> sell("rope")
== cellar
Old Man: Who is there?
== sell(item: string, cost: int = 1)
Sold.
)"},
    {"chest.dlg", R"(param coins: int
param label = "chest"
local emptied = false
== open
@Sound: creak #id:3f2b8c1e-77aa
)"},
    {"chests.dlg", "instance big_chest = chest\n    coins = 5\n"},
    {"arrival.plot", "CreateActor:boat,Boat\nCreateActor:gull,Gull\nRemoveActor:gull\n"},
    {"elsewhere.plot", "CreateActor:whale,Whale\n"},
    {"inn.playtest", "test it\n    start inn\n"},
    {"sounds/creak.wav", ""},
    {"sounds/door, slam.wav", ""},
};

const Files ferry{{"ferry.yarn", R"(title: Start
---
<<enum Tide>>
<<case Low>>
<<case High>>
<<endenum>>
<<declare $tide = Tide.Low>>
<<declare $coins = 1>>
<<camera jetty 2>>
Ferryman: Three coins.
You see the following: a boat.
<<jump Far_Shore>>
===
title: Far_Shore
---
<<set $crossed to true>>
)"}};

/// Types `typed` at the end of a file that was compiled without it. A ‸ in it is the cursor.
class Typist {
  public:
    explicit Typist(const Files& files) : project_(files) {}

    ide::Completions complete(const std::string& file, const std::string& typed,
                              ide::Asked asked = ide::Asked::ByTyping) {
        const ide::Buffer buffer = type(file, typed);
        return ide::complete(project_.compilation, buffer, cursor_, asked);
    }

    /// What each item inserts, with a bar between.
    std::string operator()(const std::string& file, const std::string& typed, ide::Asked asked = ide::Asked::ByTyping) {
        std::string all;
        for (const ide::CompletionItem& item : complete(file, typed, asked).items) {
            all += (all.empty() ? "" : "|") + inserted_by(item);
        }
        return all;
    }

    /// The signature, with the active parameter in ‹ ›.
    std::string help(const std::string& file, const std::string& typed) {
        const ide::Buffer buffer = type(file, typed);
        const std::optional<ide::SignatureHelp> found = ide::signature_help(project_.compilation, buffer, cursor_);
        std::string label = found ? found->label : "";
        if (found && found->active) {
            label.insert(found->parameters.at(*found->active).end, "›");
            label.insert(found->parameters.at(*found->active).begin, "‹");
        }
        return label;
    }

    std::string_view text() const { return text_; }

  private:
    ide::Buffer type(const std::string& file, const std::string& typed) {
        const FileId id = project_.id_of(file);
        text_ = (id != none<FileId> ? project_.compilation.project.sources[id].text : "") + typed;
        cursor_ = static_cast<std::uint32_t>(std::min(text_.find("‸"), text_.size()));
        text_.erase(cursor_, std::string_view("‸").size());
        return {id, file, text_};
    }

    CheckedProject project_;
    std::string text_;
    std::uint32_t cursor_ = 0;
};

struct Typed {
    std::string file;
    std::string typed;
    std::string expected;
};

void check_offers(const Files& files, const std::vector<Typed>& rows) {
    Typist offers(files);
    for (const Typed& row : rows) {
        INFO(row.file << ": " << row.typed);
        CHECK(offers(row.file, row.typed) == row.expected);
    }
}

TEST_CASE("the stories that completion is tried on have no errors") {
    CHECK(!CheckedProject(harbour).compilation.has_errors());
}

TEST_CASE("links are completed, with their parameters") {
    check_offers(harbour, {
                              {"inn.dlg", "-> ", "door|cellar|sell(‹item›)|END|RETURN|arrival|elsewhere|big_chest"},
                              {"inn.dlg", "* [once] -> ce", "cellar"},
                              {"inn.dlg", "->c", "cellar|big_chest"},
                              {"inn.dlg", "-> se‸(1)", "sell"},
                              {"inn.dlg", "-> big_chest.", "open"},
                              {"chest.dlg", "-> cel", "inn.cellar"},
                              {"chest.dlg", "-> inn.s", "sell(‹item›)"},
                              {"inn.dlg", "@Play: e", "elsewhere"},
                              {"arrival.plot", "Play:se", "inn.sell(‹item›)"},
                              {"inn.dlg", "[if visits(se", "sell"},
                              {"inn.dlg", "[if seen(h", "halt"},
                              {"inn.dlg", "== next(then: link)\n-> {", "then"},
                              {"new.dlg", "== one\n-> t‸\n== two\n", "two"},
                          });
    Typist offers(harbour);
    CHECK(offers("inn.dlg", "->").starts_with(" door| cellar|"));
}

TEST_CASE("commands are completed, and their arguments by type") {
    check_offers(harbour, {
                              {"inn.dlg", "@Op", "OpenDoor: ‹door›"},
                              {"inn.dlg", "@door", "OpenDoor: ‹door›"},
                              {"inn.dlg", "[if has_key] @Fa", "Face: ‹who›, ‹mood›"},
                              {"inn.dlg", "@Fa‸: Gate, Calm", "Face"},
                              {"inn.dlg", "@Aw", "Await"},
                              {"arrival.plot", "SetP", "SetPosition:‹actor›,‹position›"},
                              {"inn.dlg", "@Face: Gate, ", "Calm|Angry"},
                              {"inn.dlg", "@Face：Gate，A", "Angry"},
                              {"inn.dlg", "@Face: Gate, {m", "mood|Mood."},
                              {"inn.dlg", "@Face: Gate, Calm, ", "true|false"},
                              {"inn.dlg", "@Sound: ", "creak|\"door, slam\""},
                              {"inn.dlg", "@Sound: \"do", "door, slam"},
                              {"inn.dlg", "@Animate: ", "Base Layer|Base Layer.Idle|Combat|Combat.Idle|Heavy Slash"},
                              {"inn.dlg", "@Animate: Base Layer.Combat.H", "Base Layer.Combat.Heavy Slash"},
                              {"inn.dlg", "@Animate: sla", "Heavy Slash"},
                              {"inn.dlg", "@OpenDoor: Gate, ", ""},
                              {"inn.dlg", "@Caption: G", ""},
                              {"inn.dlg", "@Caption: You have {go", "gold"},
                          });
}

TEST_CASE("only the actors that can be on stage are offered") {
    check_offers(harbour, {
                              {"inn.dlg", "@Face: ", "Gate|boat"},
                              {"arrival.plot", "SetPosition:", "boat|Gate"},
                              {"elsewhere.plot", "SetPosition:", "whale|Gate"},
                              {"inn.dlg", "@CreateActor: cat, Cat\n@RemoveActor: boat\n@Face: ", "cat|Gate"},
                              {"inn.dlg", "[if has_key]\n    @RemoveActor: boat\n@Face: b", "boat"},
                              {"inn.dlg", "@Play: elsewhere\n@Face: w", "whale"},
                              {"inn.dlg", "@CreateActor: ", ""},
                              {"new.plot", "CreateActor:cat,Cat\r\nRemoveActor:c", "cat"},
                          });
}

TEST_CASE("values are completed by the type that is wanted") {
    check_offers(harbour, {
                              {"inn.dlg", "~ ", "drinks|gold|mood|has_key|found|shuffle|cycle|sequence"},
                              {"inn.dlg", "~ mood = ", "Calm|Angry|mood"},
                              {"inn.dlg", "[if gold > 1 and mood != ", "Calm|Angry|mood"},
                              {"inn.dlg", "[if Mood.", "Calm|Angry"},
                              {"inn.dlg", "~ found += ", "Knife|Letter|found|set(‹cases›)"},
                              {"inn.dlg", "~ found = set(Knife, ", "Knife|Letter"},
                              {"inn.dlg", "[if Kn", "Knife"},
                              {"inn.dlg", "[if Knife not in f", "found"},
                              {"inn.dlg", "[if h", "has_key|has_item(‹item›)|hour"},
                              {"inn.dlg", "~ gold = h", "hour"},
                              {"inn.dlg", "~ gold = co", "cost|count(‹cases›)"},
                              {"inn.dlg", "~ gold -= pr", "price(‹base›)"},
                              {"inn.dlg", "~ has_key = t", "true|toll"},
                              {"inn.dlg", "[if key", "has_key"},
                              {"inn.dlg", "[if big_chest.", "emptied|coins|label"},
                              {"inn.dlg", "[if has_key a", "and "},
                              {"inn.dlg", "-> sell(it", "item|has_item(‹item›)"},
                              {"inn.dlg", "Guard: {i", "item|if |has_item(‹item›)"},
                              {"inn.dlg", "Guard: {if has_key: a {go", "gold"},
                              {"inn.dlg", "Guard: {gold, s", "select, |selectordinal, "},
                              {"inn.dlg", "Guard: {mood, select, Calm {x} ", "Calm|Angry|other "},
                              {"inn.dlg", "== next(feeling: Mood)\n[if feeling == A", "Angry"},
                          });
}

TEST_CASE("keywords are offered only where they fit") {
    check_offers(harbour, {
                              {"inn.dlg", "[", "if |once|once if "},
                              {"inn.dlg", "[if has_key]\n    Yes.\n[e", "else|elif "},
                              {"inn.dlg", "* [e", "else"},
                              {"inn.dlg", "== last #e", "entry|entry:once"},
                              {"game.dlg", "e", "enum |extern "},
                              {"game.dlg", "var x: ", "bool|int|float|string|text|vec2|vec3|set of |Mood|Clue"},
                              {"game.dlg", "command C(a: int, b: a", "actor|new actor|old actor"},
                              {"game.dlg", "var x: set of ", "Mood|Clue"},
                              {"game.dlg", "param x: state of ", "Anim"},
                              {"game.dlg", "var x: Mood = ", "Calm|Angry"},
                              {"game.dlg", "var x: int = t", "toll"},
                              {"game.dlg", "var x = go", ""},
                              {"game.dlg", "let twice(amount: int) = am", "amount"},
                              {"game.dlg", "drive x: Mood by Anim\n    Hea", "Heavy Slash"},
                              {"game.dlg", "drive x: Mood by Anim\n    Combat = ", "Calm|Angry"},
                              {"inn.dlg", "Hi. // plotc: allow empty-text, loo", "loose-end"},
                          });
}

TEST_CASE("what an instance may override is found by name") {
    check_offers(harbour, {
                              {"chests.dlg", "instance small = ch", "chest|big_chest"},
                              {"chests.dlg", "    l", "label = "},
                              {"chests.dlg", "    co", ""},
                              {"chests.dlg", "    cl", "3f2b8c1e-77aa.clip = "},
                              {"chests.dlg", "    sound", "3f2b8c1e-77aa.clip = "},
                              {"chests.dlg", "    3f2b8c1e-77aa.", "3f2b8c1e-77aa.clip = "},
                              {"chests.dlg", "    3f2b8c1e-77aa.clip = cr", "creak"},
                              {"chests.dlg", "    ", ""},
                          });
    Typist offers(harbour);
    const ide::Completions all = offers.complete("chests.dlg", "instance small = chest\n    ", ide::Asked::Outright);
    REQUIRE(all.items.size() == 3);
    CHECK(all.items[0].label == "coins");
    CHECK(all.items[2].label == "clip of @Sound: creak");
    CHECK(all.items[2].detail == "Clip, in the node open");
}

TEST_CASE("speakers are completed from the start of their names") {
    check_offers(harbour, {
                              {"inn.dlg", "G", "Guard: "},
                              {"inn.dlg", "    [once] old m", "Old Man: "},
                              {"inn.dlg", "Gu‸: Halt!", "Guard"},
                              {"inn.dlg", "* H", "Hero: "},
                              {"inn.dlg", "Guard：你好\nG", "Guard："},
                          });
    CHECK(Typist(harbour)("inn.dlg", "", ide::Asked::Outright) ==
          "Hero: |Guard: |Old Man: |Waiter: |Player: |Npc: |* |-> |@|~ |? ");
}

TEST_CASE("nothing is offered to someone who is writing a sentence, a comment or a new name") {
    Typist offers(harbour);
    for (const char* typed : {"",
                              "    ",
                              "* ",
                              "* Wait",
                              "* Play",
                              "* Go",
                              "N",
                              "Man",
                              "Old ",
                              "Guard ",
                              "The G",
                              "Guard: ",
                              "Guard: G",
                              "Guard: gold",
                              "Guard (g",
                              "Guard: Write to me @",
                              "Guard: 3 > 2 -> ",
                              "Guard: [",
                              "[Intimidate",
                              "[E",
                              "[if has_key] ",
                              "[if has_key ",
                              "*sighs* G",
                              "We're #",
                              "It costs $",
                              "Guard: \\{",
                              "Guard: {gold} g",
                              "{cycle: g",
                              "{if has_key: g",
                              "// -> ",
                              "// G",
                              "Yes. // {g",
                              "-> cellar ",
                              "-> cellar // c",
                              "{1",
                              "~ gold = 1",
                              "~ gold = 1 ",
                              "[if has_item(\"g",
                              "== ",
                              "== c",
                              "== next(g"}) {
        INFO(typed);
        CHECK(offers("inn.dlg", typed).empty());
    }
    for (const char* typed :
         {"", "var g", "npc G", "npc Old ", "enum E = C", "command F", "var x: int ", "npc X \"G"}) {
        INFO(typed);
        CHECK(offers("game.dlg", typed).empty());
    }
    CHECK(offers("arrival.plot", "").empty());
    CHECK(offers("notes.txt", "-> ").empty());
}

TEST_CASE("Yarn is completed") {
    check_offers(ferry, {
                            {"ferry.yarn", "<<",
                             "jump |set |if |declare |stop|call |detour |return|once|enum |wait ‹seconds›|camera"},
                            {"ferry.yarn", "<<if $crossed>>\n<<e", "endif|else|elseif |enum "},
                            {"ferry.yarn", "<<if $crossed>>\n<<else>>\n<<e", "endif|enum "},
                            {"ferry.yarn", "<<enum Wind>>\n<<", "case |endenum"},
                            {"ferry.yarn", "-> Pay <<", "if |once"},
                            {"ferry.yarn", "<<camera ", "jetty"},
                            {"ferry.yarn", "<<jump ‸>>", "Start|Far_Shore"},
                            {"ferry.yarn", "<<detour sh", "Far_Shore"},
                            {"ferry.yarn", "<<if visited(\"S", "Start|Far_Shore"},
                            {"ferry.yarn", "<<if visited(", "\"Start\"|\"Far_Shore\""},
                            {"ferry.yarn", "<<set $", "$tide|$coins|$crossed"},
                            {"ferry.yarn", "<<set coi", "$coins"},
                            {"ferry.yarn", "<<if $c", "$crossed|$coins"},
                            {"ferry.yarn", "<<set $tide to ", "Tide.Low|Tide.High|$tide"},
                            {"ferry.yarn", "<<if $tide is .", "Low|High"},
                            {"ferry.yarn", "Ferryman: {di", "dice(‹sides›)"},
                            {"ferry.yarn", "<<declare $x = 1 as n", "number"},
                            {"ferry.yarn", "F", "Ferryman: "},
                            {"ferry.yarn", "===\nti", "title: "},
                            {"ferry.yarn", "===\ntitle: X\nwhen: not $cr", "$crossed"},
                        });
    Typist offers(ferry);
    for (const char* typed :
         {"", "You", "-> ", "-> Ferry", "It costs $", "Ferryman: 1 <", "Ferryman: F", "<<declare $c", "<<camera jetty ",
          "<<if $crossed>", "<<if $crossed>>", "<<jump Start>> ", "<<set $coins to 1", "// <<", "===\ntitle: S"}) {
        INFO(typed);
        CHECK(offers("ferry.yarn", typed).empty());
    }
}

TEST_CASE("the half of a Yarn name that the last compile saw is not offered back") {
    for (const auto& [line, cursor, expected] :
         {std::tuple("<<set $go to 2>>", 9U, "$gold"), {"<<fa>>", 4U, "fade"}, {"Gu: Hi.", 2U, "Guard"}}) {
        const std::string above = "title: A\n---\n<<set $gold to 1>>\n<<fade>>\nGuard: Halt.\n";
        const std::string text = above + line + "\n===\n";
        const CheckedProject project({{"a.yarn", text}});
        const ide::Completions found = ide::complete(project.compilation, {project.id_of("a.yarn"), "", text},
                                                     static_cast<std::uint32_t>(above.size()) + cursor);
        REQUIRE(found.items.size() == 1);
        CHECK(found.items.front().label == expected);
    }
}

TEST_CASE("a Yarn game's commands come from its C#") {
    const Files game{{"Assets/a.yarn", "title: A\n---\n<<typo>>\n"},
                     {"ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.0f1\n"},
                     {"Assets/Stage.cs", R"(using Yarn.Unity;
class Stage {
    [YarnCommand("fade_out")] static void FadeOut(float seconds, bool white = false) {}
    [YarnFunction("luck")] static int Luck(string who) { return 1; }
})"}};
    check_offers(game, {{"Assets/a.yarn", "<<fa", "fade_out ‹seconds›"},
                        {"Assets/a.yarn", "<<fade_out 1 ", "true|false"},
                        {"Assets/a.yarn", "<<if lu", "luck(‹who›)"}});
    Typist typist(game);
    CHECK(typist.help("Assets/a.yarn", "<<fade_out 1 ") == "command fade_out(seconds: number, ‹white: bool = false›)");
    CHECK(typist.help("Assets/a.yarn", "<<fade_out {luck(") == "function luck(‹who: string›): int");
    CHECK(typist.help("Assets/a.yarn", "<<wait ") == "command wait(‹seconds: number›)");
    CHECK(typist.help("Assets/a.yarn", "<<wait 1>> ").empty());
}

TEST_CASE("story tests are completed") {
    check_offers(harbour, {
                              {"inn.playtest", "    s", "see |start |set |seed "},
                              {"inn.playtest", "    can a", "can always reach "},
                              {"inn.playtest", "    end ", ""},
                              {"inn.playtest", "    end in ce", "cellar"},
                              {"inn.playtest", "test other\n    start inn.s", "sell(‹item›)"},
                              {"inn.playtest", "    choose ", "A friend.|Wait for"},
                              {"inn.playtest", "    see @Op", "OpenDoor"},
                              {"inn.playtest", "    see #h", "halt"},
                              {"inn.playtest", "    see Halt, G", ""},
                              {"inn.playtest", "    set h", "has_key|hour|has_item"},
                              {"inn.playtest", "    set big_chest.", "emptied"},
                              {"inn.playtest", "    expect dr", "drinks"},
                              {"inn.playtest", "    always mood == Ca", "Calm"},
                              {"inn.playtest", "test s", ""},
                          });
}

TEST_CASE("an item says what it is, and what it replaces") {
    Typist offers(harbour);
    const ide::Completions found = offers.complete("inn.dlg", "é {GO‸ld} é");
    REQUIRE(found.items.size() == 1);
    CHECK(offers.text().substr(found.replaced.begin, found.replaced.size()) == "GO");
    CHECK(found.word_end == found.replaced.end + 2);
    CHECK(found.items[0].is == ide::CompletionItem::Is::Variable);
    CHECK(found.items[0].detail == "var gold: int 0..999 = 12");
    CHECK(found.items[0].comment == "What the hero has to spend.");
    CHECK(found.items[0].filter == "GOld");
    CHECK(offers.complete("inn.dlg", "@Face").items.at(0).plain() == "Face: ");
}

TEST_CASE("names are matched in any script") {
    check_offers({{"a.dlg", "npc Попутчик\nvar 剩余金币 = 1\n== café\nПопутчик: {剩余金币}\n"}},
                 {{"a.dlg", "поп", "Попутчик: "}, {"a.dlg", "{金", "剩余金币"}, {"a.dlg", "-> cafe\xCC\x81", "café"}});
}

TEST_CASE("a long list is cut, and keeps the best") {
    std::string story;
    for (int i = 0; i < 250; ++i) {
        story += "== room" + std::to_string(i) + "\nHi.\n";
    }
    Typist offers({{"a.dlg", story + "== room\n"}});
    const ide::Completions many = offers.complete("a.dlg", "-> room");
    CHECK(many.is_cut);
    CHECK(many.items.size() == ide::max_completions);
    CHECK(many.items.at(0).label == "room");
    CHECK(!offers.complete("a.dlg", "-> room24").is_cut);
}

TEST_CASE("signature help follows the cursor through the arguments") {
    Typist typist(harbour);
    for (const Typed& row : std::vector<Typed>{
             {"inn.dlg", "@OpenDoor: ", "command OpenDoor(‹door: actor›, seconds: float = 1)"},
             {"inn.dlg", "@OpenDoor: Gate, 2", "command OpenDoor(door: actor, ‹seconds: float = 1›)"},
             {"inn.dlg", "@OpenDoor: Gate, 2, ", "command OpenDoor(door: actor, seconds: float = 1)"},
             {"inn.dlg", "@OpenDoor: Gate, {min(1, ", "function min(a: number, ‹b: number›): number"},
             {"inn.dlg", "@OpenDoor: Gate, {min(1, 2)", "command OpenDoor(door: actor, ‹seconds: float = 1›)"},
             {"arrival.plot", "CreateActor:\"a, b\",", "command CreateActor(name: new actor, ‹model: string›)"},
             {"inn.dlg", "[if has_item(\"a, b", "function has_item(‹item: string›): bool"},
             {"inn.dlg", "It is {price(‸)}.", "let price(‹base: int›): int = base - gold"},
             {"inn.dlg", "* -> sell(\"rope\", ", "== sell(item: string, ‹cost: int = 1›)"},
             {"arrival.plot", "Play:inn.sell(", "== sell(‹item: string›, cost: int = 1)"},
             {"inn.playtest", "start sell(", "== sell(‹item: string›, cost: int = 1)"},
             {"inn.dlg", "~ found = set(Knife, ", "function set(‹cases...›): set"},
             {"inn.dlg", "Guard: The price(", ""},
             {"inn.dlg", "@OpenDoor: Gate // why, ", ""},
             {"inn.dlg", "@Unknown: ", ""},
         }) {
        INFO(row.typed);
        CHECK(typist.help(row.file, row.typed) == row.expected);
    }
}

TEST_CASE("a line that nests without end, or an offset past the text, gets an empty answer") {
    Typist offers(harbour);
    for (const std::string opener : {"(", "{\"", "min(", "{cycle: ", "-"}) {
        std::string line = "{";
        for (int i = 0; i < 5000; ++i) {
            line += opener;
        }
        CHECK(offers("inn.dlg", line + "zz").empty());
    }
    CHECK(ide::complete(Compilation(), {FileId{7}, "a.dlg", "== a\n@"}, 99).items.empty());
}

} // namespace
} // namespace plotc::test::completion
