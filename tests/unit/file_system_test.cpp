// Projects that are read from memory, and through an overlay of unsaved buffers.
#include "support.hpp"
#include "system/glob.hpp"
#include "system/memory.hpp"
#include "system/overlay.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

using Paths = std::vector<std::string>;

Paths found_by(const FileSystem& files, std::string_view pattern) {
    Listing found;
    Glob("/game", pattern)
        .find(
            files, [](const std::string&) { return true; }, found);
    std::ranges::sort(found.files);
    return found.files;
}

Paths findings_in(const FileSystem& files) {
    Paths found;
    const Compilation compilation = compile(open_project({.file_system = &files, .checks_translations = true}));
    for (const Finding& finding : compilation.findings) {
        found.push_back(std::string(finding.location.file) + ":" + std::string(info_of(finding.diagnostic.rule).name));
    }
    return found;
}

} // namespace

TEST_CASE("all that a compile reads comes from the request's file system") {
    MemoryFileSystem files("/game");
    files.put("plotc.toml", "[locales]\nde = \"de.po\"\n[voice]\npattern = \"voice/{id}.wav\"\n");
    files.put(
        "story/a.dlg",
        "assets Clip = \"../sounds/*.wav\"\ncommand Sound(clip: Clip)\n== start\n@Sound: creak\nNpc: Hi. #id:hi\n");
    files.put("sounds/creak.wav", "");
    files.put("voice/hi.wav", "");
    files.put("de.po", "msgctxt \"hi\"\nmsgid \"Hi.\"\nmsgstr \"Hallo.\"\n");
    CHECK(findings_in(files).empty());
    files.remove("voice/hi.wav");
    CHECK(findings_in(files) == Paths{"plotc.toml:missing-recording"});
    files.remove("sounds/creak.wav");
    files.remove("de.po");
    CHECK(findings_in(files) == Paths{"plotc.toml:translation-file", "story/a.dlg:missing-asset"});
}

TEST_CASE("a Yarn project and standard input are read from it too") {
    MemoryFileSystem files("/game");
    files.put("Game.yarnproject", R"({"sourceFiles": ["yarn/*.yarn"]})");
    files.put("yarn/a.yarn", "title: Start\n---\nHello.\n===\n");
    files.set_standard_input("title: Start\n---\n<<jump Gone>>\n===\n");
    CHECK(findings_in(files).empty());
    CHECK(findings_of(compile(open_project({&files, {"-"}, std::nullopt, "yarn/a.yarn"}))) == Paths{"3:dangling-link"});
}

TEST_CASE("an overlay shows its buffers in place of files, and leaves those as they are") {
    MemoryFileSystem saved("/game");
    saved.put("a.dlg", "== start\nHello.\n");
    Overlay unsaved(saved);
    unsaved.put("a.dlg", "== start\n-> cellar\n");
    CHECK(findings_in(unsaved) == Paths{"a.dlg:dangling-link"});
    unsaved.put("/game/new/folder/cellar.dlg", "== start\nDark.\n");
    CHECK(findings_in(unsaved).empty());
    CHECK(saved.kind_of("new") == FileKind::Missing);
    unsaved.drop("new/folder/cellar.dlg");
    CHECK(unsaved.kind_of("new") == FileKind::Missing);
    unsaved.drop("./a.dlg");
    CHECK(unsaved.read("a.dlg", 100).bytes == "== start\nHello.\n");
}

TEST_CASE("a buffer is seen under each symbolic link to its file, and is listed once") {
    MemoryFileSystem saved("/game");
    saved.put("real/a.dlg", "old");
    saved.add_symbolic_link("linked", "real");
    Overlay unsaved(saved);
    unsaved.put("linked/a.dlg", "new");
    CHECK(unsaved.read("real/a.dlg", 3).bytes == "new");
    CHECK_FALSE(unsaved.read("real/a.dlg", 2).bytes);
    CHECK(found_by(unsaved, "**") == Paths{"/game/real/a.dlg"});
}

TEST_CASE("a search passes over hidden names, ends in a circle of links, and keeps a link that leads nowhere") {
    MemoryFileSystem files("/game");
    files.put("a/one.dlg", "");
    files.put(".git/two.dlg", "");
    files.add_symbolic_link("a/up", "..");
    files.add_symbolic_link("loop.dlg", "loop.dlg");
    CHECK(found_by(files, "**") == Paths{"/game/a/one.dlg", "/game/loop.dlg"});
    CHECK_THROWS_WITH(files.read("loop.dlg", 1), Catch::StartsWith("cannot read loop.dlg: "));
}

TEST_CASE("a glob finds a name in either normal form, and matches with no file system at all") {
    const std::string decomposed = "/game/cafe\xCC\x81/a.dlg";
    MemoryFileSystem files("/game");
    files.put(decomposed, "");
    files.put("/game/сцены/.черновик/b.dlg", "");
    CHECK(found_by(files, "café/*.dlg") == Paths{decomposed});
    CHECK(found_by(files, "сцены/../café") == Paths{decomposed});
    CHECK(found_by(files, "сцены/./.черновик/*") == Paths{"/game/сцены/.черновик/b.dlg"});
    CHECK(Glob("/game", "café").matches(decomposed));
    CHECK_FALSE(Glob("/game", "café").matches("/game/cafe/a.dlg"));
}

} // namespace plotc::test
