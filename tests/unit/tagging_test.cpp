#include "compat/compat.hpp"
#include "edit/tagging.hpp"
#include "random_story.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {

TEST_CASE("tagging a random story settles at once, and harms no save") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Files files = random_story(seed);
        const Compilation before = compile_files(files);
        const Tagging tagging = tag_scripts(project_of(files), before);
        REQUIRE_FALSE(tagging.files.empty());
        for (const TaggedFile& tagged : tagging.files) {
            files.at(raw(tagged.file)).second = tagged.text;
        }
        const Compilation after = compile_files(files);
        CHECK(transcript_of(after.story.bundle, seed) == transcript_of(before.story.bundle, seed));
        CHECK(tag_scripts(project_of(files), after).files.empty());
        Diagnostics found;
        check_compat(before.story.bundle, after.story, after.project.sources, found);
        CHECK(found.empty());
    }
}

} // namespace plotc::test
