// The writer's promises, on files in memory, where a writer's save or a full disk can be put at any moment.
#include "driver/outputs.hpp"
#include "system/memory.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

/// Calls `on_step` before each draft is made and after each takes its name.
class WatchedFiles final : public MemoryFileSystem {
  public:
    WatchedFiles() : MemoryFileSystem("/game") {}

    std::unique_ptr<Draft> draft(const std::string& path, std::string_view bytes, Durability durability) override {
        struct Watched final : Draft {
            std::unique_ptr<Draft> inner;
            std::function<void()> after;
            void take_name() override {
                inner->take_name();
                after();
            }
        };
        on_step("draft " + path);
        auto watched = std::make_unique<Watched>();
        watched->inner = MemoryFileSystem::draft(path, bytes, durability);
        watched->after = [this, path] { on_step("replaced " + path); };
        return watched;
    }

    std::string text_of(const std::string& path) const { return read(path, max_file_bytes).bytes.value_or(""); }

    std::function<void(const std::string&)> on_step = [](const std::string&) {};
};

/// Three scripts, each about to be rewritten from "old" to "new".
struct ThreeRewrites {
    WatchedFiles files;
    FileWriter writer{files};

    ThreeRewrites() {
        for (const std::string name : {"a.dlg", "b.dlg", "c.dlg"}) {
            files.put(name, "old");
            writer.add_rewrite(name, "old", "new");
        }
    }

    std::string texts() const {
        return files.text_of("a.dlg") + " " + files.text_of("b.dlg") + " " + files.text_of("c.dlg");
    }

    void save_at(const std::string& step, const std::string& path) {
        files.on_step = [this, step, path](const std::string& now) {
            if (now == step) {
                files.put(path, "mine");
            }
        };
    }
};

/// Whether an output of this kind replaces a file of this name and content. If not, the file must be as it was.
bool replaces(const OutputKind& kind, const std::string& name, const std::string& content) {
    WatchedFiles files;
    FileWriter writer(files);
    files.put(name, content);
    writer.add_output(name, "{\n  \"fresh\": 1}", kind);
    try {
        writer.commit();
    } catch (const Failure& failure) {
        CHECK_THAT(failure.what(), Catch::Contains(name));
        CHECK(files.text_of(name) == content);
    }
    return files.text_of(name) != content;
}

} // namespace

TEST_CASE_METHOD(ThreeRewrites, "every file is drafted before the first is replaced") {
    std::string steps;
    files.on_step = [&](const std::string& step) { steps += step + ", "; };
    CHECK(writer.view().read("a.dlg", 9).bytes == "new");
    CHECK(texts() == "old old old");
    CHECK(writer.commit().changed.size() == 3);
    CHECK(steps == "draft a.dlg, draft b.dlg, draft c.dlg, replaced a.dlg, replaced b.dlg, replaced c.dlg, ");
    CHECK(texts() == "new new new");
}

TEST_CASE_METHOD(ThreeRewrites, "a disk that fills at the last draft changes nothing") {
    files.on_step = [](const std::string& step) {
        if (step == "draft c.dlg") {
            throw Failure("no space");
        }
    };
    CHECK_THROWS_WITH(writer.commit(), "no space");
    CHECK(texts() == "old old old");
}

TEST_CASE_METHOD(ThreeRewrites, "a file that is saved meanwhile is kept") {
    SECTION("and nothing else is written, if that is seen in time") {
        const std::string saved = GENERATE("a.dlg", "c.dlg");
        save_at("draft c.dlg", saved);
        CHECK_THROWS_WITH(
            writer.commit(),
            saved + " was changed while plotc was working, so it was left as it is; no other file was written");
        CHECK(texts() == (saved == "a.dlg" ? "mine old old" : "old old mine"));
    }
    SECTION("even after others were replaced, which are then named") {
        save_at("replaced a.dlg", "b.dlg");
        CHECK_THROWS_WITH(writer.commit(),
                          Catch::StartsWith("b.dlg was changed") && Catch::Contains("only `a.dlg` had been written"));
        CHECK(texts() == "new mine old");
    }
    SECTION("and so is one that did not exist before") {
        writer.add_rewrite("loc/de.po", std::nullopt, "empty");
        files.put("loc/de.po", "mine");
        CHECK_THROWS_WITH(writer.commit(), Catch::StartsWith("loc/de.po was changed"));
        CHECK(texts() + " " + files.text_of("loc/de.po") == "old old old mine");
    }
    SECTION("and one that is deleted is not brought back") {
        files.remove("b.dlg");
        CHECK_THROWS_AS(writer.commit(), Failure);
        CHECK(files.kind_of("b.dlg") == FileKind::Missing);
    }
}

TEST_CASE_METHOD(ThreeRewrites, "read-only files are all named, and stop the whole change") {
    files.set_read_only("b.dlg");
    files.set_read_only("c.dlg");
    CHECK_THROWS_WITH(writer.commit(), "`b.dlg` and `c.dlg` are read-only, so nothing was written");
    CHECK(texts() == "old old old");
    writer.add_rewrite("b.dlg", "old", "old");
    CHECK(writer.commit().changed.empty());
}

TEST_CASE_METHOD(ThreeRewrites, "a symbolic link is written through, and a hard link that is split is named") {
    files.put("elsewhere/d.dlg", "old");
    files.add_symbolic_link("d.dlg", "elsewhere/d.dlg");
    files.add_hard_link("backup/b.dlg", "b.dlg");
    writer.add_rewrite("d.dlg", "old", "new");
    CHECK(writer.commit().unlinked == std::vector<std::string>{"b.dlg"});
    CHECK(files.text_of("elsewhere/d.dlg") == "new");
    CHECK(files.text_of("backup/b.dlg") == "old");
}

TEST_CASE_METHOD(ThreeRewrites, "a second write to one file must build on the first") {
    files.add_symbolic_link("same.dlg", "a.dlg");
    CHECK_THROWS_WITH(writer.add_rewrite("same.dlg", "old", "other"),
                      Catch::StartsWith("a.dlg and same.dlg are the same file"));
    writer.add_rewrite("same.dlg", "new", "newer");
    writer.commit();
    CHECK(texts() == "newer new new");
}

TEST_CASE("an output replaces no input, by any name") {
    WatchedFiles files;
    FileWriter writer(files);
    files.put("script.plotb", "== start");
    files.add_symbolic_link("soft.plotb", "script.plotb");
    files.add_hard_link("hard.plotb", "script.plotb");
    files.add_symbolic_link("here", ".");
    writer.view().read("script.plotb", 99);
    for (const std::string name : {"script.plotb", "soft.plotb", "hard.plotb", "here/script.plotb"}) {
        writer.add_output(name, "bundle", bundle_output());
        CHECK_THROWS_WITH(writer.commit(),
                          Catch::Contains("script.plotb") && Catch::Contains("one of the project's sources"));
        CHECK(files.text_of(name) == "== start");
    }
}

TEST_CASE("an output does not make or replace a script through a link") {
    WatchedFiles files;
    FileWriter writer(files);
    files.add_symbolic_link("out.svg", "not_yet.dlg");
    writer.add_output("out.svg", "<svg/>", picture_output());
    CHECK_THROWS_WITH(writer.commit(),
                      "a picture cannot be written to out.svg (a link to not_yet.dlg): that is the name of a script");
    CHECK(files.kind_of("not_yet.dlg") == FileKind::Missing);
}

TEST_CASE("an output replaces no file that is plainly of another kind") {
    const std::string png("\x89PNG\r\n\x1a\n\0\0", 10);
    const std::string save = R"({"format": "plotc-save", "version": 1})";
    for (const OutputKind& kind :
         {bundle_output(), depfile_output(), baseline_output(), picture_output(), timeline_output(), save_output()}) {
        for (const auto& [name, content] : std::vector<std::pair<std::string, std::string>>{
                 {"de.po", ""},
                 {"de.XLF", "<xliff/>"},
                 {"de.csv", "id,translation\n"},
                 {"story.plotb.meta", "guid: 1\n"},
                 {"notes.txt", "Act one\n"},
                 {"Makefile", "all: story\n"},
                 {"face.png", png},
                 {"Loader.cs", "// \"format\": \"plotc-bundle\", \"plotc-save\"\n"},
                 {"package.json", R"({"version": "1.0.0"})"},
                 {"tsconfig.json", "// strict\n{\"a\": 1}"},
                 {"windows.json", encode_source(R"({"a": 1})", Encoding::Utf16Little)}}) {
            CAPTURE(name);
            CHECK_FALSE(replaces(kind, name, content));
        }
    }
    CHECK_FALSE(replaces(bundle_output(), "slot.json", save));
    CHECK_FALSE(replaces(bundle_output(), "cut.json", save.substr(0, 25)));
    CHECK_FALSE(replaces(bundle_output(), "accepted.json", R"({"version": 1, "warnings": []})"));
    CHECK_FALSE(replaces(baseline_output(), "story.json", "PLOTB\r\n\x1a..."));
    CHECK_FALSE(replaces(depfile_output(), "story.plotb", "PLOTB\r\n\x1a..."));
}

TEST_CASE("an output replaces an earlier one under any name, and a damaged one") {
    for (const std::string name : {"story.plotb", "story.bytes", "story.json", "story.dat", "story"}) {
        CAPTURE(name);
        for (const std::string& content :
             {std::string("PLOTB\r\n\x1a\x01"), std::string("PLOTB\n\x1a\x01"), std::string(), std::string(64, '\0'),
              std::string("{\n  \"fr"), std::string(R"({"graphs": [], "format" : "plotc-bundle"})")}) {
            CHECK(replaces(bundle_output(), name, content));
        }
    }
    for (const std::string name : {"story.plotb", "story.bytes", "story.json"}) {
        CHECK(replaces(bundle_output(), name, "version https://git-lfs.github.com/spec/v1\n"));
    }
    CHECK_FALSE(replaces(bundle_output(), "story", "\xff\xfe\xfd")); // It may be a program.
    CHECK(replaces(depfile_output(), "story.d", "garbage"));
    CHECK(replaces(depfile_output(), "story.mk", "other.plotb: \\\n  a.dlg\n"));
    CHECK(replaces(baseline_output(), "accepted.json", "<<<<<<< HEAD\n{"));
    CHECK(replaces(baseline_output(), ".accepted", "{\"version\": 1, \"warnings\": [\n<<<<<<< HEAD\n"));
    CHECK(replaces(picture_output(), "story.svg", "garbage"));
    CHECK(replaces(timeline_output(), "intro.json", R"({"name": "intro", "script_length": 2})"));
    CHECK(replaces(save_output(), "slot", R"({"format": "plotc-save", "vers)"));
}

} // namespace plotc::test
