// Holds the search from old saves to a plain exhaustive one, which really saves at every event and really loads.
#include "plain_search.hpp"
#include "runtime/saved_game.hpp"
#include "support.hpp"
#include "tiny_rich_story.hpp"
#include "tiny_story.hpp"
#include "verify/old_saves.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

std::vector<PlainSearch::World> load_each_save(const Bundle& old, const PlainSearch& before, const Bundle& now) {
    std::set<std::pair<std::string, std::uint32_t>> saves;
    for (const PlainSearch::World& moment : before.moments) {
        saves.emplace(write_save(old, moment.state, {}, 0), moment.started);
    }
    SaveFinder finder(now);
    std::vector<PlainSearch::World> loaded;
    loaded.reserve(saves.size());
    for (const auto& [save, started] : saves) {
        loaded.push_back({verify::load_for_search(now, finder, initial_state(now), save), started, false});
    }
    return loaded;
}

void replay_stranding(const Bundle& old, const Bundle& now, const verify::SaveVerdict::Stranding& stranding,
                      const PlainSearch& after) {
    JsonWriter json;
    verify::write_witness(json, now, stranding.witness, &old);
    const verify::Witness witness = verify::read_witness(now, json.finish(), "it");
    REQUIRE(write_save(old, verify::replay(old, stranding.witness.before.at(0), {}), {}, 0) == stranding.witness.save);
    const State end = verify::replay(now, witness, {});
    REQUIRE((stranding.diagnostic.rule != Rule::SoftLock || after.is_stuck(end)));
}

void hold_to_plain_saves(const Bundle& old, const Story& now, const PlainSearch& fresh, const PlainSearch& after,
                         const verify::SaveVerdict& verdict) {
    REQUIRE(!verdict.doubt);
    Spotted faults;
    std::set<Span> locks;
    for (const verify::SaveVerdict::Stranding& stranding : verdict.strandings) {
        replay_stranding(old, now.bundle, stranding, after);
        if (stranding.diagnostic.rule == Rule::SoftLock) {
            locks.insert(stranding.diagnostic.span);
        } else {
            faults.emplace(stranding.diagnostic.rule, stranding.diagnostic.span);
        }
    }
    Spotted new_faults;
    std::ranges::copy_if(after.found, std::inserter(new_faults, new_faults.end()), [&](const auto& found) {
        return found.first == Rule::RuntimeFault && !fresh.found.contains(found);
    });
    REQUIRE((faults == new_faults));
    for (const std::set<Span>& trap : after.traps) {
        REQUIRE(std::ranges::any_of(
            trap, [&](Span node) { return locks.contains(node) || fresh.stuck_nodes.contains(node); }));
    }
}

/// Only the survey follows a load into a group that has changed, or into varying text. With `needs_survey`, the other
/// searches may therefore leave a doubt.
template <class Writer> void hold_patches_to_plain_search(int stories, bool needs_survey) {
    constexpr std::size_t most_states = 300;
    std::map<Rule, int> met;
    // The full run goes on until it has met both a trap and a fault, which would take a sanitized one minutes.
    const int kinds_to_meet = random_story_count(2, 0);
    for (std::uint64_t seed = 0; stories > 0 || std::ssize(met) < kinds_to_meet; ++seed) {
        REQUIRE(seed < 100'000);
        const std::string old_text = Writer(seed).write();
        const std::string text = Writer(seed, seed + 1).write();
        INFO("seed " << seed << "\n" << old_text << "\nis patched to\n" << text);
        const Compilation old = compile_files({{"story.dlg", old_text}});
        const Compilation now = compile_files({{"story.dlg", text}});
        if (old.has_errors() || now.has_errors()) {
            continue;
        }
        const PlainSearch before(old.story, most_states);
        const PlainSearch fresh(now.story, most_states);
        if (!before.is_small || !fresh.is_small) {
            continue;
        }
        const PlainSearch after(now.story, 4 * most_states, load_each_save(old.story.bundle, before, now.story.bundle));
        if (!after.is_small) {
            continue;
        }
        --stories;
        verify::Settings settings{.surveys = seed % 2 == 0};
        settings.max_states = needs_survey && !settings.surveys ? few_states : settings.max_states;
        const verify::SaveVerdict verdict = verify::verify_old_saves(old.story.bundle, now.story, settings);
        if (verdict.doubt && needs_survey && !settings.surveys) {
            continue;
        }
        hold_to_plain_saves(old.story.bundle, now.story, fresh, after, verdict);
        for (const verify::SaveVerdict::Stranding& stranding : verdict.strandings) {
            ++met[stranding.diagnostic.rule];
        }
    }
}

} // namespace

TEST_CASE("compat finds the traps and faults that a plain exhaustive search finds from every save") {
    hold_patches_to_plain_search<TinyStoryWriter>(random_story_count(300, 40), false);
}

TEST_CASE("compat carries sets, arguments and variety over as a plain exhaustive search does") {
    hold_patches_to_plain_search<TinyRichStoryWriter>(random_story_count(150, 20), true);
}

} // namespace plotc::test
