#include "compat/compat.hpp"
#include "edit/tagging.hpp"
#include "random_story.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {

TEST_CASE("tagging a random story settles at once, and harms no save") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Files files = random_story(seed, seed % 2 == 0 ? StoryKind::Plain : StoryKind::Varied);
        const Compilation before = compile_files(files);
        const std::vector<FileEdits> changes = prove_edits(before, tag_scripts(before).edits, Promise::SameStory);
        REQUIRE_FALSE(changes.empty());
        for (const FileEdits& change : changes) {
            files.at(raw(change.file)).second = edited_text(before.project.sources, change);
        }
        const Compilation after = compile_files(files);
        CHECK(transcript_of(after.story.bundle, seed) == transcript_of(before.story.bundle, seed));
        CHECK(tag_scripts(after).edits.empty());
        Diagnostics found;
        check_compat(before.story.bundle, after.story, after.project.sources, found);
        CHECK(found.empty());
    }
}

} // namespace plotc::test
