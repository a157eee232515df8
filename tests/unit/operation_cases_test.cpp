// The visual editor's operations, where the right text is worth spelling out.
#include "edit/operation.hpp"
#include "ide_project.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

/// a.dlg, once the operation is made.
std::string after_operation(const std::string& text, const rows::Operation& operation) {
    const EditedProject project({{"a.dlg", text}});
    const rows::ScriptCards cards(project.compilation);
    const StoryChange change = rows::perform(cards, operation).change;
    return change.edits.empty() ? text : edited_text(project.compilation.project.sources, change.edits.front());
}

rows::RowRef row_of_n(std::string source) { return {"a.n", 0, std::move(source)}; }

} // namespace

TEST_CASE("a deleted row leaves its neighbours meaning what they did") {
    const auto without = [](const std::string& body, const std::string& row) {
        return after_operation("== n\n" + body, rows::DeleteRow{row_of_n(row)}).substr(5);
    };
    CHECK(without("* A\nGo.\n* B\n", "Go.") == "* A\n-\n* B\n");
    CHECK(without("* A\n-\n* B\n", "* A") == "* B\n");
    CHECK(without("~ cycle\n? A\nEnd.\n", "? A") == "End.\n");
    CHECK(without("[once]\n  [once]\n    A\nEnd.\n", "    A") == "End.\n");
    CHECK(without("[once] A\n[elif true] B\n[else] C\n", "[once] A") == "[if true] B\n[else] C\n");
    CHECK(without("* X\n[once] A\n[else]\n  * B\n    Hi.\n", "[once] A") == "* X\n-\n* B\n  Hi.\n");
    CHECK(without("// Why.\nA\nB", "B") == "// Why.\nA\n");
}

TEST_CASE("a guard that is taken off lifts its block, and the rest of its chain starts anew") {
    CHECK(after_operation("== n\n[once]\n\tA\n\tB\n[elif true] C\n", rows::SetGuard{row_of_n("[once]")}) ==
          "== n\nA\nB\n[if true] C\n");
}

TEST_CASE("a reply goes to the other side") {
    const std::string text = "== n\nNpc: Well?\n* Yes\n    Npc: Good.\n* [else] Npc: Hm.\nPlayer: Bye.";
    const auto replied = [&](const std::string& row, bool is_random) {
        return after_operation(text, rows::AddReply{row_of_n(row), {{"New"}}, "", is_random});
    };
    CHECK(replied("Npc: Well?", false) ==
          "== n\nNpc: Well?\n* Yes\n    Npc: Good.\n* New\n* [else] Npc: Hm.\nPlayer: Bye.");
    CHECK(replied("* Yes", false) ==
          "== n\nNpc: Well?\n* Yes\n    New\n    Npc: Good.\n* [else] Npc: Hm.\nPlayer: Bye.");
    CHECK(replied("* Yes", true) ==
          "== n\nNpc: Well?\n* Yes\n    ? Npc: Good.\n    ? New\n* [else] Npc: Hm.\nPlayer: Bye.");
    CHECK(replied("Player: Bye.", false) == text + "\nNew");
}

TEST_CASE("an option that loses its node keeps its words") {
    CHECK(after_operation("== n\n* -> m\n* Stay\n\n== m\nPlayer: Go.\n", rows::DeleteNodes{{"a.m"}}) ==
          "== n\n* Player: Go.\n* Stay\n");
}

TEST_CASE("a new node takes no name that a link or a save knows") {
    CHECK(after_operation("== n #was:old\n", rows::AddNode{"a.dlg", {1, 2}, "old"}) ==
          "== n #was:old\n\n== old_2 #pos:1,2\n");
    CHECK(after_operation("== n\n", rows::AddNode{"a.dlg", {}, "a"}) == "== n\n\n== a_2 #pos:0,0\n");
}

TEST_CASE("a declaration keeps its tags, its comment and its numbers, and stays while it is used") {
    const std::string text = "enum E = A = 4, B #was:F // Why.\nvar e: E = A\n== n\n{e}\n";
    rows::NewDeclaration wider{{"E"}, Declares::Enum};
    wider.cases = {"A", "new one", "B"};
    CHECK(after_operation(text, rows::Redeclare{{"a.dlg", "E", Declares::Enum}, wider})
              .starts_with("enum E = A = 4, new_one, B #was:F // Why.\n"));
    CHECK_THROWS_WITH(after_operation(text, rows::Undeclare{{"a.dlg", "e", Declares::Var}}),
                      "`e` is still used, at a.dlg:4");
    CHECK(after_operation("actor Gate\n== n\n", rows::Undeclare{{"a.dlg", "Gate", Declares::Actor}}) == "== n\n");
    CHECK_THROWS_WITH(after_operation(text, rows::Declare{"a.dlg", {{"a: b"}, Declares::Npc}}),
                      Catch::Contains("cannot be the name"));
}

TEST_CASE("typed text changes only its own lines, wherever they have moved to") {
    const std::string text = "// New.\n== n\r\nA\nB\r\nC\n";
    CHECK(after_operation(text, rows::SetText{{"a.dlg", 0, "== n\nA\nB\nC"}, "== n\nA\nB\nC\nD"}) == text + "D\n");
    CHECK(after_operation("== n\n", rows::SetText{{"a.dlg", 0, ""}, "npc A"}) == "npc A\n== n\n");
    CHECK_THROWS_AS(after_operation(text, rows::SetText{{"a.dlg", 1, "== n\nA\nX\nC"}, ""}), rows::Clash);
    CHECK_THROWS_AS(after_operation("== n\nX\nA\nA\n", rows::Retype{{"a.n", 1, "A"}, {{"B"}}}), rows::Clash);
}

TEST_CASE("what would not parse is refused") {
    CHECK_THROWS_WITH(after_operation("== n\nA\n", rows::Retype{row_of_n("A"), {{"1 +", true}}}),
                      Catch::Contains("would leave a mistake"));
}

} // namespace plotc::test
