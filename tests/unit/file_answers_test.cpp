// What an editor is told about a whole file: its outline, folds, tokens, hints, layout and what can be run.
#include "base/line_index.hpp"
#include "ide/ide.hpp"
#include "ide_project.hpp"
#include "sema/typed_link.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

/// As `3-5`.
std::string lines_spanned(const std::string& text, Slice slice) {
    const LineIndex index(text);
    return std::to_string(index.position_of(slice.begin, ColumnUnit::Bytes).line + 1) + "-" +
           std::to_string(index.position_of(slice.end, ColumnUnit::Bytes).line + 1);
}

std::string spell_outline(const std::string& text, const std::vector<ide::OutlineItem>& items) {
    std::string all;
    for (const ide::OutlineItem& item : items) {
        all += (all.empty() ? "" : "; ") + item.name + (item.detail.empty() ? "" : " <" + item.detail + ">") + " " +
               lines_spanned(text, item.whole);
        all += item.children.empty() ? "" : " {" + spell_outline(text, item.children) + "}";
    }
    return all;
}

std::string outline_in(const EditedProject& project, std::string_view name) {
    return spell_outline(project.text(name), ide::outline_of(project.compilation, project.file(name)));
}

std::string folds_in(const EditedProject& project, std::string_view name) {
    std::string all;
    for (const ide::Fold& fold : ide::folds_of(project.compilation, project.file(name))) {
        all += (all.empty() ? "" : " ") + lines_spanned(project.text(name), fold.slice) + (fold.is_comment ? "c" : "");
    }
    return all;
}

/// Those of the line that holds `part`, as `text/kind`, with a letter for each trait.
std::string tokens_in(const EditedProject& project, std::string_view name, const std::string& part,
                      ide::TokenChoice choice = ide::TokenChoice::All) {
    const SourceFile& file = project.compilation.project.sources[project.file(name)];
    const Slice line = file.line_at(project.offset(name, "^" + part));
    std::string all;
    for (const ide::Token& token : ide::tokens_of(project.compilation, project.file(name), line, choice)) {
        all += (all.empty() ? "" : " ") + std::string(file.view(token.slice));
        all +=
            token.kind == ide::TokenKind::Operator ? "" : "/" + std::string(ide::token_kind_names.at(raw(token.kind)));
        for (unsigned bit = 0; bit < ide::token_trait_names.size(); ++bit) {
            all += (token.traits >> bit & 1U) != 0 ? std::string(".") + "drwb"[bit] : "";
        }
    }
    return all;
}

/// The line that holds `part`, with its hints put in.
std::string hinted_line(const EditedProject& project, std::string_view name, const std::string& part) {
    const SourceFile& file = project.compilation.project.sources[project.file(name)];
    const Slice line = file.line_at(project.offset(name, "^" + part));
    Edits edits;
    for (const ide::InlayHint& hint : ide::inlay_hints_of(project.compilation, project.file(name), line)) {
        edits.push_back({{project.file(name), {hint.offset, hint.offset}}, "‹" + hint.parameter + "›"});
    }
    return edited_text(file, line, edits);
}

std::string laid_out(const std::string& name, const std::string& text) {
    const Compilation compilation = compile_files({{name, text}});
    return edited_text(compilation.project.sources, {FileId{0}, ide::formatting_of(compilation, FileId{0})});
}

std::string runnables_in(const EditedProject& project, std::string_view name) {
    std::string all;
    for (const ide::Runnable& each : ide::runnables_of(project.compilation, project.file(name))) {
        all += (all.empty() ? "" : "; ") + each.name + " " + lines_spanned(project.text(name), each.whole.slice());
        if (each.is == ide::Runnable::Is::Node) {
            const Story& story = project.compilation.story;
            CHECK(story.declared_at(find_named_link(story.bundle, each.name).node) ==
                  Span(each.whole.file, each.selection));
        } else {
            CHECK(project.text(name).substr(each.selection.begin, each.selection.size()) == each.name);
        }
    }
    return all;
}

} // namespace

TEST_CASE("an outline has declarations, nodes with their options, and tests") {
    const EditedProject inn(inn_files());
    CHECK(outline_in(inn, "inn.dlg") ==
          "start 2-14 {Pay {price(3)} <[if has_item(\"a, (b\", 2) and not is_open]> 4-8 {Tip 6-7}; Leave 9-10}; "
          "sell <(item: string, cost: int 0..999 = 1)> 16-17");
    CHECK(outline_in(inn, "chest.dlg") == "coins <int 1..500 = 20> 1-1; opened <false> 2-2; open 3-6");
    CHECK_THAT(outline_in(inn, "game.dlg"),
               Catch::Contains("Mood 4-4 {Calm 4-4; Angry <5> 4-4}; gold <int 0..999 = 12> 8-8;") &&
                   Catch::Contains("DoorAnim 15-19 {Base Layer 16-19 {Closed 17-17; Moving 18-19 {Opening 19-19}}};") &&
                   Catch::EndsWith("big_chest <chest> 28-30 {coins <50> 29-29; lid.clip <bell> 30-30}"));
    CHECK(outline_in(inn, "arrival.plot") ==
          "CreateActor <hero,Knight> 2-2; SetPosition <hero,0|0|4.5,2> 3-3; RemoveActor <hero> 4-4");
    CHECK(outline_in(inn, "inn.playtest") == "paying costs gold 1-6; rope is sold 10-12");
    CHECK(outline_in(inn, "plotc.toml").empty());
    CHECK(outline_in(EditedProject(ferry_files()), "Ferry.yarn") ==
          "Start 2-27 {Tide 5-7 {Low 6-6; High 7-7}; $coins 10-10; $tide 11-11; "
          "Pay <<<if $coins >= weight(\"bag\") and not $paid>>> 13-22; Wait 23-23}; Jetty <once> 29-33; Jetty <always> "
          "34-38");
    CHECK(outline_in(EditedProject(Files{{"a.dlg", "var\nvar x =\n== \n== one(\n* Go {\n    On.\n"}}), "a.dlg") ==
          "x 2-2; one <(> 4-6 {* Go { 5-6}");
}

TEST_CASE("symbols are found by a few letters, the best first") {
    const auto found = [](const EditedProject& project, std::string_view query,
                          std::size_t limit = ide::max_found_symbols) {
        std::string all;
        for (const ide::FoundSymbol& each : ide::find_symbols(project.compilation, query, limit)) {
            all += (all.empty() ? "" : ", ") + (each.container.empty() ? "" : each.container + ".") + each.name;
        }
        return all;
    };
    const EditedProject inn(inn_files());
    CHECK(found(inn, "OPEN") == "chest.open, chest.opened, OpenDoor, is_open");
    CHECK(found(inn, "open", 2) == "chest.open, chest.opened");
    CHECK(found(inn, "bgch") == "big_chest");
    CHECK(found(inn, "inn.s") == "inn.sell, inn.start");
    CHECK(found(inn, "gold") == "gold, paying costs gold");
    CHECK(found(inn, "zzz").empty());
    CHECK(found(EditedProject(ferry_files()), "") ==
          "Start, Tide, Tide.Low, Tide.High, $coins, $tide, Ferryman, $paid, Jetty");
    CHECK(found(EditedProject(Files{{"a.dlg", "var Золото = 1\nvar café = 2\n"}}), "зол") == "Золото");
    CHECK(found(EditedProject(Files{{"a.dlg", "var café = 2\n"}}), "cafe\u0301") == "café");
}

TEST_CASE("nodes, blocks, tests and comments fold") {
    const EditedProject inn(inn_files());
    CHECK(folds_in(inn, "inn.dlg") == "2-14 4-8 6-7 9-10 16-17");
    CHECK(folds_in(inn, "game.dlg") == "5-7c 15-19 16-19 18-19 20-22 28-30");
    CHECK(folds_in(inn, "inn.playtest") == "1-6 8-9c 10-12");
    CHECK(folds_in(inn, "arrival.plot").empty());
    CHECK(folds_in(EditedProject(ferry_files()), "Ferry.yarn") == "2-27 5-7 13-22 15-19 17-18 20-21 29-33 34-38");
    CHECK(folds_in(EditedProject(Files{{"a.yarn", "title: A\r\n---\r\n<<if true>>\r\nOn.\r\n\r\ntitle: B\r\n---\r\n"}}),
                   "a.yarn") == "1-4 3-4 6-7");
}

TEST_CASE("names and syntax are tokens, and prose is not") {
    const EditedProject inn(inn_files());
    CHECK(tokens_in(inn, "inn.dlg", "Halt") ==
          "Guard/class { if/keyword gold/variable > 5/number | } #id:halt/decorator.d");
    CHECK(tokens_in(inn, "inn.dlg", "Halt", ide::TokenChoice::Names) == "Guard/class gold/variable halt/decorator.d");
    CHECK(tokens_in(inn, "inn.dlg", "Pay") ==
          "*/keyword [/keyword if/keyword has_item/function \"a, (b\"/string 2/number and/keyword not/keyword "
          "is_open/variable.r ]/keyword { price/function 3/number }");
    CHECK(tokens_in(inn, "inn.dlg", "-=") == "~/keyword gold/variable.w -= price/function 3/number");
    CHECK(tokens_in(inn, "inn.dlg", "END") == "->/keyword END/method.b");
    CHECK(tokens_in(inn, "inn.dlg", "2.5") == "@OpenDoor/macro Gate/struct 2.5/number");
    CHECK(tokens_in(inn, "chest.dlg", "plural") ==
          "{ coins/variable.r plural/keyword one/keyword { } other/keyword { } }");
    CHECK(tokens_in(inn, "game.dlg", "var gold") ==
          "var/keyword gold/variable.d int/type.b 0/number 999/number 12/number #was:coins/decorator");
    CHECK(tokens_in(inn, "game.dlg", "Ring") ==
          "command/keyword Ring/macro.d expose/keyword clip/parameter.d Sound/type "
          "note/parameter.d string/type.b \"a, b\"/string");
    CHECK(tokens_in(inn, "game.dlg", "GullAnim") == "animator/keyword GullAnim/type.d \"Gull.controller\"/string");
    CHECK(tokens_in(inn, "game.dlg", "drive") ==
          "drive/keyword is_open/variable.d.r bool/type.b by/keyword DoorAnim/type");
    CHECK(tokens_in(inn, "arrival.plot", "Knight") == "CreateActor/macro.b hero/struct.d Knight/string");
    CHECK(tokens_in(inn, "inn.playtest", "some") == "expect/keyword gold/variable < 20/number // some/comment");
    CHECK(tokens_in(inn, "inn.playtest", "reach") ==
          "can/keyword always/keyword reach/keyword inn/namespace start/method");
    CHECK(tokens_in(inn, "plotc.toml", "inn").empty());

    const EditedProject ferry(ferry_files());
    CHECK(tokens_in(ferry, "Ferry.yarn", "Start") == "title/keyword Start/method.d");
    CHECK(tokens_in(ferry, "Ferry.yarn", "aboard") == "Ferryman/class { $coins/variable } #line:hello/decorator.d");
    CHECK(tokens_in(ferry, "Ferry.yarn", "dice") == "<< set/keyword $coins/variable.w -= dice/function.b 2/number >>");
    CHECK(tokens_in(ferry, "Ferry.yarn", "visited") ==
          "<< if/keyword visited/function.b \"/string Jetty/method \"/string >>");
    CHECK(tokens_in(ferry, "Ferry.yarn", "a lot") == "<< splash/macro \"a lot\"/string { $coins/variable } >>");
    CHECK(tokens_in(ferry, "Ferry.yarn", "endif") == "<< endif/keyword >>");
    CHECK(tokens_in(ferry, "Ferry.yarn", "when: once") == "when/keyword once/keyword");

    const EditedProject broken(with_change(inn_files(), "inn.dlg", "* Leave", "* [if gold >"));
    CHECK(tokens_in(broken, "inn.dlg", "[if gold >") == "*/keyword [/keyword if/keyword gold/variable >");
}

TEST_CASE("arguments are shown with their parameters' names") {
    const EditedProject inn(inn_files());
    CHECK(hinted_line(inn, "inn.dlg", "Pay") ==
          "* [if has_item(‹item›\"a, (b\", ‹least›2) and not is_open] Pay {price(‹base›3)}");
    CHECK(hinted_line(inn, "inn.dlg", "rope") == "    -> sell(‹item›\"rope\", ‹cost›gold)");
    CHECK(hinted_line(inn, "inn.dlg", "@Play") == "@Play: arrival");
    CHECK(hinted_line(inn, "game.dlg", "max") == "let price(base: int) = max(1, base - hour)");
    CHECK(hinted_line(inn, "arrival.plot", "4.5") == "SetPosition:‹actor›hero,‹position›0|0|4.5,‹time›2");
    CHECK(hinted_line(inn, "inn.playtest", "inn.sell") == "    start inn.sell(‹item›\"rope\", ‹cost›2)");

    const EditedProject more(with_change(inn_files(), "inn.dlg", "The {item}",
                                         "@Play: sell(item, price(price(1)))\n@Ring: bell，一，二\n-> sell(\"x\", \n"
                                         "@OpenDoor: Gate, 1, 7\n-> inn.sel(1)\nThe {item}"));
    CHECK(hinted_line(more, "inn.dlg", "Play: sell") == "@Play: sell(item, ‹cost›price(‹base›price(‹base›1)))");
    CHECK(hinted_line(more, "inn.dlg", "一") == "@Ring: ‹clip›bell，‹note›一，二");
    CHECK(hinted_line(more, "inn.dlg", "\"x\"") == "-> sell(‹item›\"x\", ");
    CHECK(hinted_line(more, "inn.dlg", "1, 7") == "@OpenDoor: ‹door›Gate, ‹seconds›1, 7");
    CHECK(hinted_line(more, "inn.dlg", "inn.sel") == "-> inn.sel(1)");

    const EditedProject ferry(ferry_files());
    CHECK(hinted_line(ferry, "Ferry.yarn", "fade") == "        <<fade ‹level›0.5 ‹wait›false>>");
    CHECK(hinted_line(ferry, "Ferry.yarn", "walk") == "        <<walk ‹target›Mae ‹place›pier>>");
    CHECK(hinted_line(ferry, "Ferry.yarn", "bag") == "-> Pay <<if $coins >= weight(‹item›\"bag\") and not $paid>>");
    CHECK(hinted_line(ferry, "Ferry.yarn", "a lot") == "            <<splash \"a lot\" {$coins}>>");
}

TEST_CASE("formatting does what fmt does, and leaves the part that has a syntax error") {
    CHECK(laid_out("a.dlg", "var  x=1\r\n==one\r\n*  Go\r\n  ~ x+=1\r\n  @Play:two( 1 )\r\n==two(n:int)\r\nEnd") ==
          "var x = 1\r\n\r\n== one\r\n* Go\r\n    ~ x += 1\r\n    @Play: two(1)\r\n\r\n== two(n: int)\r\nEnd\r\n");
    CHECK(
        laid_out("a.dlg",
                 "var  x=1\nvar  y=\n==one\n~ x+=1\n\n\n// Two.\n==two\n*  Go\n  ~ x+=\n\n\n==three\n->  nowhere\n") ==
        "var x = 1\nvar  y=\n== one\n~ x += 1\n\n\n// Two.\n==two\n*  Go\n  ~ x+=\n\n\n== three\n-> nowhere\n");
    CHECK(laid_out("a.plot", "Delay : 1\nDelay 2\nDelay : 3\n") == "Delay:1\nDelay 2\nDelay:3\n");
    const std::string conflict = "==one\n<<<<<<< HEAD\n==two\nA.\n=======\n>>>>>>> theirs\n";
    CHECK(laid_out("a.dlg", conflict) == conflict);
    const std::string not_utf8 = "==one\nCaf\xE9.\n";
    CHECK(ide::formatting_of(compile_files({{"a.dlg", not_utf8}}), FileId{0}).empty());
    const std::string in_yarn = "title:  A\n---\n<<set  $x to 1>>\n===\n";
    CHECK(laid_out("a.yarn", in_yarn) == in_yarn);
}

TEST_CASE("each node that can be started, and each test, can be run") {
    const EditedProject inn(inn_files());
    CHECK(runnables_in(inn, "inn.dlg") == "inn 2-14; inn.sell 16-17");
    CHECK(runnables_in(inn, "arrival.plot") == "arrival 1-4");
    CHECK(runnables_in(inn, "game.dlg").empty());
    CHECK(runnables_in(inn, "inn.playtest") == "paying costs gold 1-6; rope is sold 10-12");
    CHECK(ide::all_tests(inn.compilation).size() == 2);
    CHECK(runnables_in(EditedProject(with_change(inn_files(), "chest.dlg", " = 20", "")), "chest.dlg").empty());
    CHECK(runnables_in(EditedProject(ferry_files()), "Ferry.yarn") == "Start 2-27; Jetty#1 29-33; Jetty#2 34-38");
}

} // namespace plotc::test
