#include "base/unicode.hpp"
#include "random_story.hpp"
#include "sema/literals.hpp"
#include "system/disk.hpp"

#include <catch2/catch.hpp>
#include <set>

namespace plotc::test {
namespace {

std::string_view spelt(const Compilation& compilation, const Reference& reference) {
    return compilation.project.sources[reference.span.file].view(reference.span.slice());
}

/// Each reference as `kind role name`, in the order of the text, with a line for each line of the scripts.
std::string references_in(const Files& files) {
    constexpr std::array<std::string_view, Symbol::kinds> kinds{"speaker",  "actor", "command", "function",
                                                                "variable", "enum",  "assets",  "animator",
                                                                "graph",    "node",  "case",    "id"};
    constexpr std::array<std::string_view, 4> roles{"declares", "reads", "writes", "links"};
    const Compilation compilation = compile_files(files);
    REQUIRE_FALSE(compilation.has_errors());
    std::vector<Reference> references = compilation.story.references;
    std::ranges::sort(references, {}, &Reference::span);
    std::string text;
    Span line;
    for (const Reference& each : references) {
        const Span now(each.span.file, compilation.project.sources[each.span.file].line_at(each.span.begin));
        text.append(std::exchange(line, now) == now ? ", " : "\n").append(roles.at(raw(each.role))).append(" ");
        text.append(kinds.at(raw(each.is))).append(" ").append(spelt(compilation, each));
    }
    return text;
}

/// The references that do not spell their symbol's name, or that share their span with another.
std::vector<std::string> misplaced_in(const Compilation& compilation, std::set<Symbol::Is>& kinds_seen) {
    std::vector<std::string> misplaced;
    std::set<Span> spans;
    for (const Reference& each : compilation.story.references) {
        kinds_seen.insert(each.is);
        const std::string_view name = compilation.story.name_of(each.symbol());
        if (normal_name(unescape(spelt(compilation, each))) != normal_name(name) || !spans.insert(each.span).second) {
            misplaced.push_back(std::string(spelt(compilation, each)) + " for " + std::string(name));
        }
    }
    return misplaced;
}

} // namespace

TEST_CASE("each name in a .dlg is a reference, with its role") {
    CHECK(references_in({{"a.dlg", R"(dialogue chest
enum Mood = Calm, Cross #was:Angry=Cross
npc "Old Man"
param prize = Mood.Calm
local opened = 0
command Show(expose mood: Mood)
instance big = chest
    prize = Cross
    lid.mood = Calm
== open
Old Man: {big.opened} {prize} #id:hi
@Show: Mood.Cross #id:lid
~ chest.opened += 1
[if seen(hi) and visits(b.inn) > 0] -> b
-> shut
== shut
@Play: big.open
)"},
                         {"b.dlg", "== inn\nWarm.\n"}}) == R"(
declares graph chest
declares enum Mood, declares case Calm, declares case Cross, reads case Cross
declares speaker Old Man
declares variable prize, reads enum Mood, reads case Calm
declares variable opened
declares command Show, reads enum Mood
declares graph big, links graph chest
writes variable prize, reads case Cross
reads id lid, reads case Calm
declares node open
reads speaker Old Man, reads graph big, reads variable opened, reads variable prize, declares id hi
reads command Show, reads enum Mood, reads case Cross, declares id lid
reads graph chest, writes variable opened
reads id hi, reads graph b, reads node inn, links graph b
links node shut
declares node shut
reads command Play, links graph big, links node open
declares node inn)");
}

TEST_CASE("and so is each name in Yarn") {
    CHECK(references_in({{"a.yarn", R"(title: Start
---
<<enum Mood>>
<<case Calm>>
<<endenum>>
<<declare $mood = Mood.Calm as Mood>>
<<set $gold to dice(6) + luck()>>
Mara: Hello. #line:hi
Mara: Hello. #shadow:hi
<<if $mood == .Calm and visited("Inn") and has_any_content("Inn")>>
<<jump Inn>>
<<endif>>
<<detour {"Inn"}>>
===
title: Inn
when: $gold > 1
---
Warm.
===
title: Inn
when: always
---
Cold.
===
)"},
                         {"b.dlg", "== start\n-> Start\n"}}) == R"(
declares node Start
declares enum Mood
declares case Calm
declares variable mood, reads enum Mood, reads case Calm, reads enum Mood
writes variable gold, reads function luck
reads speaker Mara, declares id hi
reads speaker Mara, reads id hi
reads variable mood, reads case Calm, reads node Inn, reads node Inn
links node Inn
links node Inn
declares node Inn
reads variable gold
declares node Inn
declares node start
links node Start)");
}

TEST_CASE("every reference spells its symbol's name, and nothing else") {
    std::set<Symbol::Is> kinds_seen;
    for (int seed = 0; seed < random_story_count(100, 20); ++seed) {
        CAPTURE(seed);
        REQUIRE_THAT(misplaced_in(compile_files(random_story(static_cast<std::uint64_t>(seed))), kinds_seen),
                     Catch::Equals(std::vector<std::string>()));
    }
    const Disk disk;
    Request request{&disk};
    for (const std::string folder : {"samples", "tests/yarn_plans", "tests/unity/game.dlg"}) {
        request.paths.push_back(PLOTC_SOURCE_DIR "/" + folder);
    }
    for (const std::string sample : {"lighthouse", "two-tongues", "unity", "yarn", "broken"}) {
        request.paths.push_back(PLOTC_SOURCE_DIR "/samples/" + sample);
    }
    if (const char* corpus = std::getenv("PLOTC_CORPUS")) {
        request.paths.push_back(corpus + std::string("/yarn"));
    }
    for (const std::string& path : request.paths) {
        for (const Request& project : split_by_project({&disk, {path}})) {
            CAPTURE(path);
            CHECK_THAT(misplaced_in(compile(open_project(project)), kinds_seen),
                       Catch::Equals(std::vector<std::string>()));
        }
    }
    const Files with_assets{{"a.dlg", "assets Clip = \"*.wav\"\ncommand Sound(clip: Clip)\n"}};
    CHECK(misplaced_in(compile_files(with_assets), kinds_seen).empty());
    CHECK(kinds_seen.size() == Symbol::kinds);
}

} // namespace plotc::test
