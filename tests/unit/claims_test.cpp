// Holds the claims of story tests to a plain exhaustive search on small random stories.
#include "plain_search.hpp"
#include "support.hpp"
#include "tiny_rich_story.hpp"
#include "tiny_story.hpp"

#include <fmt/core.h>

namespace plotc::test {
namespace {

using ClaimIs = verify::Claim::Is;
using RulingIs = verify::Ruling::Is;

verify::Ruling ruling_on(const Compilation& compilation, ClaimIs is, const std::string& name) {
    REQUIRE(!compilation.has_errors());
    const Bundle& bundle = compilation.story.bundle;
    const std::array claims{is == ClaimIs::Always ? verify::Claim{is, {}, claimed_in(bundle).at(0)}
                                                  : verify::Claim{is, bundle.find_link(name).value()}};
    return verify::decide_claims(compilation.story, claims, {.timeout = std::chrono::hours(1)}).of.at(0);
}

/// Far too many states to survey. Each quest waits for another, and its reward can be refused.
std::string quests_and_dragon(const std::string& needs) {
    std::string text = "enum Stage = None, Taken, Done\nvar gold: int 0..999 = 0\nvar done: int 0..24 = 0\n";
    std::string hub = "== hub\nThe square.\n";
    for (int i = 0; i < 24; ++i) {
        const std::string quest = "q" + std::to_string(i);
        const std::string wait = i < 8 ? "" : " and q" + std::to_string(i / 2 - 4) + " == Done";
        text += "var " + quest + ": Stage = None\n";
        hub += fmt::format("* [if {0} == None{1}] Begin\n    ~ {0} = Taken\n    -> hub\n", quest, wait);
        hub += "* [if " + quest + " == Taken] Finish\n    * Take\n        ~ gold += 10\n    * Refuse\n";
        hub += "    ~ " + quest + " = Done\n    ~ done += 1\n    -> hub\n";
    }
    return text + hub + "* [if " + needs + "] Fight\n    -> won\n* Rest\n== won\nYou win.\n";
}

} // namespace

TEST_CASE("claims are decided as a plain exhaustive search decides them") {
    RulingCounts met;
    int stories = random_story_count(400, 20);
    for (std::uint64_t seed = 0; stories > 0; ++seed) {
        const std::string text =
            seed % 3 == 0 ? TinyRichStoryWriter(seed).write_with_claims() : TinyStoryWriter(seed).write_with_claims();
        const Compilation compilation = compile_files({{"story.dlg", text}});
        INFO("seed " << seed << "\n" << text);
        REQUIRE(seed < 100'000);
        if (compilation.has_errors()) {
            continue;
        }
        if (PlainSearch plain(compilation.story, seed % 16 == 0 ? 2000 : 300); plain.is_small) {
            --stories;
            hold_claims_to(compilation.story, plain, {}, met);
            verify::Settings others{.surveys = false, .wanders = seed % 2 == 0};
            const bool is_hard = may_need_survey(compilation.story.bundle);
            others.max_states = is_hard ? few_states : others.max_states;
            RulingCounts uncounted;
            hold_claims_to(compilation.story, plain, others, is_hard ? uncounted : met);
        }
    }
    require_decided(met, INT_MAX);
}

TEST_CASE("claims about an economy are decided as a plain exhaustive search decides them") {
    RulingCounts met;
    for (int seed = 0; seed < random_story_count(12, 8); ++seed) {
        const std::string text = TinyEconomyWriter(static_cast<std::uint64_t>(seed)).write_with_claims();
        const Compilation compilation = compile_files({{"story.dlg", text}});
        INFO("seed " << seed << "\n" << text);
        REQUIRE(!compilation.has_errors());
        PlainSearch plain(compilation.story, SIZE_MAX);
        hold_claims_to(compilation.story, plain, {.surveys = false, .wanders = false}, met);
    }
    require_decided(met, INT_MAX);
}

TEST_CASE("a story of many quests can always be won, unless that takes rewards which can be refused") {
    const Compilation sure = compile_files({{"a.dlg", quests_and_dragon("done >= 18")}});
    REQUIRE((ruling_on(sure, ClaimIs::CanAlwaysReach, "a.won").is == RulingIs::Proved));
    const Compilation risky = compile_files({{"a.dlg", quests_and_dragon("done >= 18 and gold >= 20")}});
    const verify::Ruling ruling = ruling_on(risky, ClaimIs::CanAlwaysReach, "a.won");
    REQUIRE((ruling.is == RulingIs::Refuted));
    REQUIRE(std::ranges::count(verify::describe(risky.story.bundle, ruling.witness.value()), "choose `Refuse`") >= 23);
}

TEST_CASE("a broken condition comes with the values that break it") {
    const Compilation compilation =
        compile_files({{"a.dlg", "enum Clue = Knife, Letter\nvar found: set of Clue = set()\nextern hour: int 0..23\n"
                                 "let claim = count(found) < 2 or hour < 23\n"
                                 "== start\n~ found = set(Knife, Letter)\n~ found -= Knife\nOne.\n~ found += "
                                 "Knife\nTwo.\n~ found = set()\n"}});
    const verify::Ruling ruling = ruling_on(compilation, ClaimIs::Always, "");
    REQUIRE(std::ranges::is_permutation(ruling.values, std::array{"found = set(Knife, Letter)", "hour = 23"}));
    Event last;
    verify::replay(compilation.story.bundle, ruling.witness.value(), {[&](const Event& event) { last = event; }});
    REQUIRE(std::get<Line>(last).text == "Two.");
}

TEST_CASE("that there is always a way does not rest on a command that may or may not end the run") {
    const Compilation compilation = compile_files(
        {{"a.yarn", "title: Start\n---\n-> Shop\n    <<jump Shop>>\n-> Leave\n    <<jump Road>>\n===\n"
                    "title: Shop\n---\n-> Buy\n    <<open_shop>>\n<<jump Shop>>\n===\ntitle: Road\n---\nBye.\n===\n"}});
    const verify::Ruling ruling = ruling_on(compilation, ClaimIs::CanAlwaysReach, "Road");
    REQUIRE((ruling.is == RulingIs::Undecided));
    REQUIRE_THAT(ruling.help, Catch::Contains("`open_shop`") && Catch::Contains("ends_dialogue"));
}

} // namespace plotc::test
