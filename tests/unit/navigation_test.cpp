// What an editor is told about the name under the cursor: hover, definition and references.
#include "edit/uses.hpp"
#include "ide/description.hpp"
#include "ide/ide.hpp"
#include "ide_project.hpp"
#include "yarn/standard_functions.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

/// Its paragraphs with ` | ` between them.
std::string hover_in(const EditedProject& project, std::string_view name, std::string_view marked) {
    const auto hover = ide::hover_at(project.compilation, project.file(name), project.offset(name, marked));
    std::string text = hover ? ide::as_plain_text(*hover) : "nothing";
    for (std::size_t at = text.find("\n\n"); at != std::string::npos; at = text.find("\n\n")) {
        text.replace(at, 2, " | ");
    }
    return text;
}

std::string definition_in(const EditedProject& project, std::string_view name, std::string_view marked) {
    std::string text;
    for (const ide::Destination& found :
         ide::definition_at(project.compilation, project.file(name), project.offset(name, marked)).destinations) {
        text += (text.empty() ? "" : " ") + (found.span.exists() ? project.spell(found.span) : found.path);
    }
    return text;
}

/// Each after the first letter of its role.
std::string references_in(const EditedProject& project, std::string_view name, std::string_view marked) {
    std::string text;
    for (const Reference& use :
         ide::references_at(project.compilation, project.file(name), project.offset(name, marked))) {
        text += (text.empty() ? "" : ", ") + std::string(1, "DRWL"[raw(use.role)]) + " " + project.spell(use.span);
    }
    return text;
}

} // namespace

TEST_CASE("the stories that the editor's tests ask about have no errors") {
    CHECK_FALSE(EditedProject(inn_files()).compilation.has_errors());
    CHECK_FALSE(EditedProject(ferry_files()).compilation.has_errors());
}

TEST_CASE("a name is found from its sign to its end") {
    const EditedProject inn(inn_files());
    const EditedProject ferry(ferry_files());
    const auto symbol_in = [](const EditedProject& project, std::string_view name, std::string_view marked) {
        const auto found = ide::symbol_at(project.compilation, project.file(name), project.offset(name, marked));
        return found ? full_symbol_name(project.compilation, found->symbol()) : "nothing";
    };
    CHECK(symbol_in(inn, "inn.dlg", "~ ^gold") == "gold");
    CHECK(symbol_in(inn, "inn.dlg", "~ gold^") == "gold");
    CHECK(symbol_in(inn, "inn.dlg", "~^ gold") == "nothing");
    CHECK(symbol_in(inn, "inn.dlg", "^@OpenDoor") == "OpenDoor");
    CHECK(symbol_in(inn, "inn.dlg", "chest^.opened") == "chest");
    CHECK(symbol_in(inn, "inn.dlg", "chest.^opened") == "chest.opened");
    CHECK(symbol_in(inn, "inn.dlg", "Ha^lt!") == "nothing");
    CHECK(symbol_in(inn, "plotc.toml", "\"i^nn") == "inn");
    CHECK(symbol_in(inn, "arrival.plot", "RemoveActor:h^ero") == "hero");
    CHECK(symbol_in(ferry, "Ferry.yarn", "{^$coins}") == "$coins");
    CHECK(symbol_in(ferry, "Ferry.yarn", "<<spl^ash") == "splash");
    CHECK_FALSE(ide::symbol_at(inn.compilation, inn.file("inn.dlg"), 100000));
    CHECK_FALSE(ide::hover_at(inn.compilation, none<FileId>, 0));
}

TEST_CASE("a hover gives the declaration and the comment above it") {
    const EditedProject inn(inn_files());
    const auto hover = [&](std::string_view marked) { return hover_in(inn, "inn.dlg", marked); };
    CHECK(hover("~ go^ld") ==
          "var gold: int 0..999 = 12 | What the hero carries.\nNever *negative*. | Declared in game.dlg.");
    CHECK(hover("~ mo^od") == "var mood: Mood = Mood.Calm | how the guard feels | Declared in game.dlg.");
    CHECK(hover("Ca^lm") == "Mood.Calm | Declared in game.dlg.");
    CHECK(hover("Gu^ard") == "npc Guard \"Gate guard 💂\" | Declared in game.dlg.");
    CHECK(hover("pr^ice") == "let price(base: int): int = max(1, base - hour) | Declared in game.dlg.");
    CHECK(hover("has^_item") == "function has_item(item: string, least: int = 1): bool | Declared in game.dlg.");
    CHECK(hover("Open^Door") ==
          "command OpenDoor(door: actor, seconds: float 0.. = 1) | Swings it open. | Declared in game.dlg.");
    CHECK(hover("is_^open") == "drive is_open: bool by DoorAnim | Declared in game.dlg. | Moving = true\nelse = false");
    CHECK(hover("{co^st}") == "cost: int 0..999 = 1 | A parameter, which cannot be set.");
    CHECK(hover("chest.op^ened") ==
          "local opened: bool = false | Each instance of chest has its own. Declared in chest.dlg.");
    CHECK(hover("Ope^ning") == "Base Layer.Moving.Opening: state of DoorAnim | Its hash in Unity is -597064278.");
    CHECK(hover_in(inn, "game.dlg", "- ho^ur") ==
          "extern hour: int 0..23 | The game sets it, and scripts only read it.");
    CHECK(hover_in(inn, "game.dlg", "An^gry") == "Mood.Angry = 5");
    CHECK(hover_in(inn, "game.dlg", "So^und") == "assets Sound = \"sounds/*\" | It matches 2 files.");
    CHECK(hover_in(inn, "game.dlg", "lid.cl^ip") == "expose clip: Sound | A parameter of Ring.");
    CHECK(hover_in(inn, "inn.playtest", "#ha^lt") ==
          "#id:halt | Declared in inn.dlg. | Guard: Halt! 🛑 {if gold > 5: Rich | Poor}?  #id:halt");
}

TEST_CASE("a hover on a link gives the first lines of where it leads") {
    const EditedProject inn(inn_files());
    CHECK(hover_in(inn, "inn.dlg", "visits(st^art)") ==
          "== start | The way in. | Guard: Halt! 🛑 {if gold > 5: Rich | Poor}?  #id:halt\n"
          "* [if has_item(\"a, (b\", 2) and not is_open] Pay {price(3)}\n    ~ gold -= price(3)\n    * Tip\n"
          "        ~ mood = Calm\n    -> sell(\"rope\", gold)\n…");
    CHECK(hover_in(inn, "inn.dlg", "-> se^ll") ==
          "== sell(item: string, cost: int 0..999 = 1) | "
          "The {item} is {cost}; you came {visits(start)} times. {chest.opened}");
    CHECK(hover_in(inn, "inn.dlg", "arr^ival") ==
          "cutscene arrival | The hero walks in. | Declared in arrival.plot. | "
          "CreateActor:hero,Knight\nSetPosition:hero,0|0|4.5,2\nRemoveActor:hero");
    CHECK(hover_in(inn, "inn.dlg", "big^_chest") ==
          "instance big_chest = chest | Declared in game.dlg. | coins = 50\nlid.clip = bell");
    CHECK(hover_in(inn, "inn.dlg", "E^ND") == "-> END | Ends the run.");
}

TEST_CASE("a hover in Yarn knows the game's C#") {
    const EditedProject ferry(ferry_files());
    const auto hover = [&](std::string_view marked) { return hover_in(ferry, "Ferry.yarn", marked); };
    CHECK(hover("{$co^ins}") == "<<declare $coins = 1 as number>> | What the fare is paid with.");
    CHECK(hover("$pa^id") == "$paid as bool | It is not declared, so its type comes from how it is used.");
    CHECK(hover("Tide.L^ow") == "Tide.Low | mud");
    CHECK(hover("Ti^de.Low") == "<<enum Tide>> | <<case Low>>\n<<case High>>");
    CHECK(hover("<<fa^de") == "command fade(level: number, wait: bool = true) | Fades to Black if level < 1: <<fade "
                              "<level>>> | Defined in Stage.cs.");
    CHECK(hover("<<wa^lk") ==
          "command walk(target, place: string) | Its target is the name of a GameObject. Defined in Stage.cs.");
    CHECK(hover("wei^ght") == "function weight(item: string): number | How heavy it is. | Defined in Stage.cs.");
    CHECK(hover("<<spl^ash") ==
          "command splash | No declaration of it was found, so its words go to the game as they are.");
    CHECK(hover("di^ce") == "function dice(sides: number): number | A random whole number from 1 to sides.");
    CHECK(hover("<<wa^it") == "command wait(seconds: number) | Waits for this long. | Built in.");
    CHECK(hover("jump Je^tty") ==
          "title: Jetty | A group of 2 nodes, of which Yarn picks one. | Ferryman: Three coins.");
    CHECK(hover("Je^tty\nwhen: always") ==
          "title: Jetty | A group of 2 nodes, of which Yarn picks one. | <<set $paid to true>>");
}

TEST_CASE("all that is built in is described as the compiler has it") {
    const Compilation empty = compile_files({{"a.dlg", ""}});
    const Bundle& bundle = empty.story.bundle;
    for (const CommandId id : bundle.commands.ids()) {
        const ide::Description made = ide::describe(empty, {Symbol::Is::Command, raw(id)});
        const std::vector<Parameter>& parameters = bundle.commands[id].parameters;
        CAPTURE(made.signature);
        CHECK_FALSE(made.comment.empty());
        CHECK(made.signature.substr(made.name.begin, made.name.size()) == bundle.commands[id].name);
        REQUIRE(made.parameters.size() == parameters.size());
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            const std::string text = made.signature.substr(made.parameters[i].begin, made.parameters[i].size());
            CHECK_THAT(text, Catch::StartsWith(parameters[i].name + ": ") &&
                                 Catch::Contains(bundle.spell(parameters[i].type)));
        }
    }
    CHECK(ide::built_in_names(Language::Yarn).size() == yarn::standard_functions.size());
    for (const yarn::StandardFunction& function : yarn::standard_functions) {
        CAPTURE(function.name);
        const auto made = ide::describe_built_in(function.name, Language::Yarn);
        CHECK((made && made->parameters.size() == arity(function.op)));
    }
    for (const std::string_view name : ide::built_in_names(Language::Dialogue)) {
        std::string call = std::string(name) + "(";
        for (std::size_t i =
                 ide::describe_built_in(name, Language::Dialogue).value_or(ide::Description()).parameters.size();
             i > 0; --i) {
            call += name == "set" ? "A" : (name == "count" ? "set(A)" : "1");
            call += i > 1 ? ", " : "";
        }
        CAPTURE(call);
        CHECK_FALSE(compile_files({{"a.dlg", "enum E = A\n== 1\n{" + call + ")}  #id:1\n"}}).has_errors());
    }
}

TEST_CASE("a writer's words stay words in Markdown") {
    ide::Hover hover{
        {}, "var a = \"```\"", Language::Dialogue, "# [go](http://x) <b>*now*</b>\n1. a_b www.x", {"In a_b.dlg."}};
    CHECK(ide::as_markdown(hover) ==
          "````dlg\nvar a = \"```\"\n````\n\n"
          "\\# \\[go\\](http\\://x) \\<b\\>\\*now\\*\\</b\\>  \n1\\. a\\_b www\\.x\n\nIn a\\_b.dlg.");
    CHECK(ide::escaped_markdown("Plain words, 1.5 - or (so).") == "Plain words, 1.5 - or (so).");
}

TEST_CASE("a definition is in a script, a controller, an asset or the game's C#") {
    const EditedProject inn(inn_files());
    CHECK(definition_in(inn, "inn.dlg", "~ go^ld") == "game.dlg:8:gold");
    CHECK(definition_in(inn, "inn.dlg", "{it^em}") == "inn.dlg:16:item");
    CHECK(definition_in(inn, "inn.dlg", "arr^ival") == "arrival.plot:1:");
    CHECK(definition_in(inn, "inn.dlg", "Ope^ning") == "game.dlg:19:Opening");
    CHECK(definition_in(inn, "inn.dlg", "Id^le") == "/game/Gull.controller");
    CHECK(definition_in(inn, "inn.dlg", "@Pl^ay").empty());
    CHECK(definition_in(inn, "chest.dlg", "cre^ak") == "/game/sounds/creak.ogg");
    CHECK(definition_in(inn, "game.dlg", "= be^ll") == "/game/sounds/bell.ogg");
    CHECK(definition_in(inn, "game.dlg", "of Gull^Anim") == "game.dlg:14:GullAnim");
    CHECK(definition_in(inn, "game.dlg", "animator Gull^Anim") == "/game/Gull.controller");
    CHECK(definition_in(inn, "game.dlg", "Gull.con^troller") == "/game/Gull.controller");
    CHECK(definition_in(inn, "game.dlg", "li^d.clip") == "chest.dlg:4:lid");
    CHECK(definition_in(inn, "game.dlg", "lid.cl^ip") == "game.dlg:25:clip");
    CHECK(definition_in(inn, "arrival.plot", "RemoveActor:he^ro") == "arrival.plot:2:hero");
    CHECK(definition_in(inn, "inn.playtest", "start i^nn") == "inn.dlg:2:start");

    const EditedProject ferry(ferry_files());
    CHECK(definition_in(ferry, "Ferry.yarn", "<<fa^de") == "Stage.cs:6:\"fade\"");
    CHECK(definition_in(ferry, "Ferry.yarn", "wei^ght") == "Stage.cs:11:\"weight\"");
    CHECK(definition_in(ferry, "Ferry.yarn", "\"Je^tty") == "Ferry.yarn:29:Jetty Ferry.yarn:34:Jetty");
    CHECK(definition_in(ferry, "Ferry.yarn", "set $pa^id") == "Ferry.yarn:13:paid");

    Files declared = ferry_files();
    declared.emplace_back("Assets/commands.dlg", "command fade(level: float, wait: bool = true)\n");
    const EditedProject both(declared);
    CHECK(definition_in(both, "Ferry.yarn", "<<fa^de") == "commands.dlg:1:fade Stage.cs:6:\"fade\"");
    CHECK(definition_in(both, "commands.dlg", "fa^de") == "Stage.cs:6:\"fade\"");
}

TEST_CASE("references tell reads from writes, in scripts, tests and settings") {
    const EditedProject inn(inn_files());
    CHECK(references_in(inn, "inn.dlg", "~ go^ld") == "D game.dlg:8:gold, R inn.dlg:3:gold, W inn.dlg:5:gold, "
                                                      "R inn.dlg:8:gold, W inn.playtest:2:gold, R inn.playtest:6:gold");
    CHECK(references_in(inn, "plotc.toml", "\"i^nn") ==
          "L plotc.toml:2:inn, R inn.playtest:3:inn, R inn.playtest:11:inn, R inn.playtest:12:inn");
    CHECK(references_in(inn, "arrival.plot", "he^ro,0") ==
          "D arrival.plot:2:hero, R arrival.plot:3:hero, R arrival.plot:4:hero");
    CHECK(references_in(inn, "game.dlg", "Mov^ing =") == "D game.dlg:18:Moving, R game.dlg:21:Moving");
    CHECK(references_in(inn, "game.dlg", "expose cl^ip") == "D game.dlg:25:clip, W game.dlg:30:clip");
    CHECK(references_in(inn, "inn.dlg", "Ha^lt").empty());
    const EditedProject ferry(ferry_files());
    CHECK(references_in(ferry, "Ferry.yarn", "<<spl^ash") == "R Ferry.yarn:18:splash, R Ferry.yarn:25:splash");
    CHECK(references_in(ferry, "Ferry.yarn", "$pa^id") == "R Ferry.yarn:13:paid, W Ferry.yarn:37:paid");
}

TEST_CASE("a place in the script that is made from a Unity asset is given in the asset") {
    const EditedProject game(
        Files{{"plotc.toml", "[project]\nsources = [\"*.dlg\", \"*.asset\"]\n"},
              {"a.dlg", "player Player\n== start\n-> Talk\n"},
              {"Talk.asset", "%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Name: Talk\n  nodes:\n"
                             "  - uniqueID: hello\n    text: Hello.\n    isPlayerSpeaking: 1\n    children: []\n"}});
    CHECK(definition_in(game, "a.dlg", "Ta^lk") == "Talk.asset:5:nodes");
    CHECK(references_in(game, "a.dlg", "Pl^ayer") == "D a.dlg:1:Player, R Talk.asset:7:Hello.");
    const FileId generated = game.compilation.project.assets.begin()->first;
    CHECK(ide::outline_of(game.compilation, generated).empty());
    for (const ide::FoundSymbol& found : ide::find_symbols(game.compilation, "")) {
        CHECK(found.span.file != generated);
    }
}

TEST_CASE("the names on a half-typed line are still known") {
    const EditedProject inn(with_change(inn_files(), "inn.dlg", "The {item}",
                                        "[if cost > price(chest.coins) and Angry > Mood.Calm or mood >\n"
                                        "* Guard: You have {abs(\n~ mood =\n-> inn.se\n-> start(\n"
                                        "@OpenDoor: Gate, 1, 2\n@Ring: bell, \"un\nThe {item}"));
    const auto definition = [&](std::string_view marked) { return definition_in(inn, "inn.dlg", marked); };
    CHECK(definition("if co^st") == "inn.dlg:16:cost");
    CHECK(definition("> pr^ice") == "game.dlg:11:price");
    CHECK(definition("chest.co^ins") == "chest.dlg:1:coins");
    CHECK(definition("Mood.Ca^lm") == "game.dlg:4:Calm");
    CHECK(definition("An^gry") == "game.dlg:4:Angry");
    CHECK(definition("* Gu^ard") == "game.dlg:3:Guard");
    CHECK(definition("-> in^n.se") == "inn.dlg:2:start");
    CHECK(definition("-> inn.s^e").empty());
    CHECK(definition("-> st^art(") == "inn.dlg:2:start");
    CHECK(definition("Ga^te, 1, 2") == "game.dlg:12:Gate");
    CHECK(definition("be^ll") == "/game/sounds/bell.ogg");
    CHECK(hover_in(inn, "inn.dlg", "ab^s") == "function abs(value: number): number | The value without its sign.");
    CHECK(references_in(inn, "game.dlg", "var mo^od") ==
          "D game.dlg:9:mood, W inn.dlg:7:mood, R inn.dlg:17:mood, W inn.dlg:19:mood");

    const EditedProject ferry(with_change(ferry_files(), "Ferry.yarn", "<<wait 2>>",
                                          "<<set $tide to\n<<jump Start\n<<fade {$coins\nFerryman: So {$"));
    CHECK(references_in(ferry, "Ferry.yarn", "set $ti^de") ==
          "D Ferry.yarn:11:tide, R Ferry.yarn:17:tide, W Ferry.yarn:24:tide");
    CHECK(definition_in(ferry, "Ferry.yarn", "jump St^art") == "Ferry.yarn:2:Start");
    CHECK(definition_in(ferry, "Ferry.yarn", "fa^de {") == "Stage.cs:6:\"fade\"");
    CHECK(definition_in(ferry, "Ferry.yarn", "Ferry^man: So") == "Ferry.yarn:12:Ferryman");

    const EditedProject strays(Files{{"a.dlg", "Hello.\nvar x =\nHello.\n// Last.\nvar y = 1\n"}});
    CHECK(hover_in(strays, "a.dlg", "^y") == "var y: int = 1 | Last.");
    CHECK(hover_in(strays, "a.dlg", "^x") == "var x =");

    const EditedProject unfinished(with_change(inn_files(), "game.dlg", "seconds: float 0.. = 1)", "seconds:"));
    CHECK(hover_in(unfinished, "inn.dlg", "Open^Door") ==
          "command OpenDoor(door: actor, seconds: | Swings it open. | Declared in game.dlg.");
}

} // namespace plotc::test
