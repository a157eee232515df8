// The one list of edits: how it is applied, shown and guarded.
#include "edit/fix.hpp"
#include "report/diff.hpp"
#include "support.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

Edit edit_of(std::uint32_t file, Slice slice, std::string replacement) {
    return {{FileId{file}, slice}, std::move(replacement)};
}

std::string hunks_for(const std::string& text, Edits edits) {
    const Project project = project_of({{"a.dlg", text}});
    const std::string diff = unified_diff(project.sources, edits_by_file(project.sources, std::move(edits)).at(0), {});
    return diff.substr(diff.find("@@"));
}

} // namespace

TEST_CASE("edits are made at the offsets of the old text, in whatever order they come") {
    const Project project = project_of({{"a.dlg", "one two"}, {"b.dlg", "three"}});
    const std::vector<FileEdits> changes =
        edits_by_file(project.sources, {edit_of(1, {5, 5}, "!"), edit_of(0, {4, 7}, "2"), edit_of(0, {4, 4}, "a"),
                                        edit_of(0, {0, 4}, ""), edit_of(0, {4, 4}, "b")});
    REQUIRE(changes.size() == 2);
    CHECK(edited_text(project.sources, changes[0]) == "three!");
    CHECK(edited_text(project.sources, changes[1]) == "ab2");
}

TEST_CASE("edits that overlap, or lie outside their file, are refused with their line") {
    const Project project = project_of({{"a.dlg", "one\ntwo three"}});
    for (const Slice other : {Slice{6, 9}, Slice{5, 5}, Slice{4, 7}, Slice{9, 99}}) {
        CHECK_THROWS_WITH(edits_by_file(project.sources, {edit_of(0, {4, 7}, "2"), edit_of(0, other, "x")}),
                          Catch::StartsWith("a.dlg:2: "));
    }
}

TEST_CASE("a diff shows whole lines, however the edits cut across them") {
    CHECK(hunks_for("a b\nc\n", {edit_of(0, {0, 1}, "x"), edit_of(0, {2, 3}, "y")}) ==
          "@@ -1,2 +1,2 @@\n-a b\n+x y\n c\n");
    CHECK(hunks_for("a\nb\n", {edit_of(0, {2, 2}, "new\n")}) == "@@ -1,2 +1,3 @@\n a\n+new\n b\n");
    CHECK(hunks_for("a\nb\nc\n", {edit_of(0, {1, 2}, " ")}) == "@@ -1,3 +1,2 @@\n-a\n-b\n+a b\n c\n");
    CHECK(hunks_for("a\nb\nc\n", {edit_of(0, {0, 4}, "")}) == "@@ -1,3 +1,1 @@\n-a\n-b\n c\n");
    CHECK(hunks_for("a\n", {edit_of(0, {2, 2}, "b")}) == "@@ -1,1 +1,2 @@\n a\n+b\n\\ No newline at end of file\n");
}

TEST_CASE("the guard compiles again, and refuses edits that break their promise") {
    const Compilation before = compile_files({{"a.dlg", "== start\nHello.\n"}});
    const Edit spaced = edit_of(0, {2, 2}, "  ");
    const Edit reworded = edit_of(0, {9, 14}, "Bye");
    const Edit broken = edit_of(0, {9, 15}, "-> nowhere");
    CHECK(prove_edits(before, {spaced}, Promise::SameStory).size() == 1);
    CHECK(prove_edits(before, {reworded}, Promise::StillCompiles).size() == 1);
    CHECK_THROWS_WITH(prove_edits(before, {reworded}, Promise::SameStory),
                      Catch::Contains("a.dlg would change the story"));
    CHECK_THROWS_AS(prove_edits(before, {broken}, Promise::StillCompiles), Failure);
}

TEST_CASE("the guard also holds a story that has errors to the same lines") {
    const Compilation before = compile_files({{"a.dlg", "== start\nHello.\n-> nowhere\n"}});
    CHECK(prove_edits(before, {edit_of(0, {2, 2}, "  ")}, Promise::SameStory).size() == 1);
    CHECK_THROWS_AS(prove_edits(before, {edit_of(0, {9, 14}, "Bye")}, Promise::SameStory), Failure);
}

TEST_CASE("of two fixes that overlap, one is made whole and the other not at all") {
    Compilation compilation = compile_files({{"a.dlg", "== start\nabc def\n"}});
    for (const Edits& fix :
         {Edits{edit_of(0, {9, 12}, "X")}, Edits{edit_of(0, {10, 11}, "Y"), edit_of(0, {13, 16}, "Z")}}) {
        compilation.findings.push_back({{.span = fix.front().span, .fix = fix}});
    }
    CHECK(edited_text(compilation.project.sources, {FileId{0}, find_fixes(compilation)}) == "== start\nX def\n");
}

} // namespace plotc::test
