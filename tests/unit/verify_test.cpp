// Holds verify to a plain exhaustive search, which knows nothing but the runtime, on small random stories.
#include "plain_search.hpp"
#include "support.hpp"
#include "tiny_rich_story.hpp"
#include "tiny_story.hpp"
#include "verify/verify.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>
#include <map>
#include <set>

namespace plotc::test {
namespace {

void hold_to_plain_search(const Compilation& compilation, const PlainSearch& plain, const verify::Settings& settings,
                          std::map<Rule, int>& met) {
    const Story& story = compilation.story;
    Diagnostics diagnostics;
    const verify::Verdict verdict = verify::verify_story(compilation.project.sources, story, settings, diagnostics);
    INFO("surveys: " << settings.surveys);
    if (!verdict.is_complete && !settings.surveys && may_need_survey(story.bundle)) {
        return;
    }
    REQUIRE(verdict.is_complete);
    Spotted found;
    std::set<Span> locks;
    for (const Diagnostic& diagnostic : diagnostics) {
        ++met[diagnostic.rule];
        if (diagnostic.rule == Rule::NeverShown) {
            REQUIRE(
                std::ranges::none_of(plain.lines, [&](StepId id) { return story.steps[id].span == diagnostic.span; }));
            continue;
        }
        if (diagnostic.rule != Rule::SoftLock) {
            found.emplace(diagnostic.rule, diagnostic.span);
            continue;
        }
        REQUIRE(plain.stuck_nodes.contains(diagnostic.span));
        locks.insert(diagnostic.span);
        for (const Note& note : diagnostic.notes) {
            locks.insert(note.span);
        }
    }
    REQUIRE((found == plain.found));
    REQUIRE(verdict.lines.reached == plain.lines.size());
    // Whatever is never shown has some finding to explain it, but for what lies under an `[else]`.
    const bool is_all_shown =
        std::ranges::all_of(verdict.unreached, [&](StepId id) { return story.steps[id].is_fallback; });
    REQUIRE((is_all_shown || !diagnostics.empty() || !compilation.findings.empty()));
    for (const std::set<Span>& trap : plain.traps) {
        REQUIRE(std::ranges::any_of(trap, [&](Span node) { return locks.contains(node); }));
    }
    for (const verify::Verdict::Proof& proof : verdict.proofs) {
        JsonWriter json;
        verify::write_witness(json, story.bundle, proof.witness);
        Event last;
        const State state = verify::replay(story.bundle, verify::read_witness(story.bundle, json.finish(), "it"),
                                           {[&](const Event& event) { last = event; }});
        if (proof.rule == Rule::SoftLock) {
            REQUIRE((story.declared_at(state.stack.back().node) == proof.span));
            REQUIRE(plain.is_stuck(state));
        } else if (proof.rule == Rule::RuntimeFault) {
            // The runtime gives a group as the place of a fault in one of its members.
            const StepId at = std::get<Faulted>(last).place.step;
            const Step& step = story.bundle.steps[at];
            bool is_there = story.steps[at].span == proof.span;
            for (StepId member = step.action == Action::Menu || step.action == Action::Select ? step.next
                                                                                              : none<StepId>;
                 member != none<StepId>; member = story.bundle.steps[member].other) {
                is_there = is_there || story.steps[member].span == proof.span;
            }
            REQUIRE(is_there);
        } else {
            REQUIRE(std::get<Menu>(last).options.empty());
        }
    }
}

template <class Writer> void hold_stories_to_plain_search(int stories) {
    std::map<Rule, int> met;
    for (std::uint64_t seed = 0; stories > 0; ++seed) {
        const std::string text = Writer(seed).write();
        const Compilation compilation = compile_files({{"story.dlg", text}});
        INFO("seed " << seed << "\n" << text);
        REQUIRE(seed < 100'000);
        if (compilation.has_errors()) {
            continue;
        }
        if (const PlainSearch plain(compilation.story, seed % 16 == 0 ? 3000 : 250); plain.is_small) {
            --stories;
            hold_to_plain_search(compilation, plain, {}, met);
            verify::Settings others{.surveys = false, .wanders = seed % 2 == 0, .counts_first = seed % 4 == 1};
            others.max_states = may_need_survey(compilation.story.bundle) ? few_states : others.max_states;
            hold_to_plain_search(compilation, plain, others, met);
        }
    }
    REQUIRE(met.size() == 5);
}

} // namespace

TEST_CASE("verify finds what a plain exhaustive search finds") {
    hold_stories_to_plain_search<TinyStoryWriter>(random_story_count(2000, 100));
}

TEST_CASE("verify finds with sets, parameters and variety what a plain exhaustive search finds") {
    hold_stories_to_plain_search<TinyRichStoryWriter>(random_story_count(400, 30));
}

TEST_CASE("verify finds in an economy what a plain exhaustive search finds") {
    std::map<Rule, int> met;
    for (int seed = 0; seed < random_story_count(100, 12); ++seed) {
        const std::string text = TinyEconomyWriter(static_cast<std::uint64_t>(seed)).write();
        const Compilation compilation = compile_files({{"story.dlg", text}});
        INFO("seed " << seed << "\n" << text);
        REQUIRE(!compilation.has_errors());
        const PlainSearch plain(compilation.story, SIZE_MAX);
        hold_to_plain_search(compilation, plain, {.surveys = false, .wanders = false, .counts_first = true}, met);
    }
    for (const Rule rule : {Rule::DeadBranch, Rule::SoftLock, Rule::RuntimeFault}) {
        REQUIRE(met[rule] > 0);
    }
}

TEST_CASE("verify decides a story with a set of as many cases as there can be") {
    std::string text = "var found: set of Clue = set()\nenum Clue = C0";
    std::string hub = "\n== hub\n";
    for (std::uint32_t i = 1; i < max_set_cases; ++i) {
        const std::string name = "C" + std::to_string(i);
        text += ", " + name;
        hub += i % 32 == 31 ? fmt::format("* [if {0} not in found] Look\n    -> take({0})\n", name) : "";
    }
    hub += "* [if count(found) == 32] Accuse\n* [if count(found) > 32] Boast\n* Leave\n";
    const Compilation compilation = compile_files({{"a.dlg", text + hub + "== take(c: Clue)\n~ found += c\n-> hub\n"}});
    REQUIRE(!compilation.has_errors());
    Diagnostics diagnostics;
    const verify::Settings settings{.timeout = std::chrono::hours(1)};
    REQUIRE(verify::verify_story(compilation.project.sources, compilation.story, settings, diagnostics).is_complete);
    REQUIRE(diagnostics.size() == 1);
    const Span span = diagnostics.front().span;
    REQUIRE(compilation.project.sources[span.file].view(span.slice()) == "[if count(found) > 32]");
}

TEST_CASE("the catalogue's examples of verify's rules are true") {
    for (const Rule rule : {Rule::DeadBranch, Rule::NeverShown, Rule::EmptyMenu, Rule::SoftLock, Rule::RuntimeFault}) {
        for (const bool is_bad : {true, false}) {
            const Compilation compilation =
                compile_files({{"story.dlg", std::string(is_bad ? info_of(rule).bad : info_of(rule).good)}});
            Diagnostics diagnostics;
            verify::verify_story(compilation.project.sources, compilation.story, {}, diagnostics);
            INFO(info_of(rule).name);
            REQUIRE(compilation.findings.empty());
            REQUIRE(diagnostics.size() == (is_bad ? 1 : 0));
            REQUIRE((!is_bad || diagnostics.front().rule == rule));
        }
    }
}

} // namespace plotc::test
