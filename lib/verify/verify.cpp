#include "verify/conclude.hpp"
#include "verify/searches.hpp"

namespace plotc::verify {
namespace {

void find_way(Inquiry& inquiry, const Reacher& reach) {
    if (inquiry.settings.reach && !inquiry.is_way_decided) {
        std::vector<Target> targets;
        for (const SpotId spot : inquiry.model.spots_in(*inquiry.settings.reach)) {
            targets.push_back({spot});
        }
        inquiry.is_way_decided |= reach(targets).answer == Question::Answer::No;
    }
}

} // namespace

void inquire(Inquiry& inquiry) {
    Searches searches(inquiry);
    for (const std::uint64_t effort : efforts) {
        if (inquiry.is_done()) {
            return;
        }
        const Reacher reach = searches.reacher(effort);
        searches.survey_all(effort);
        if (effort == efforts.front()) {
            searches.play_at_random();
        }
        searches.counting.settle_faults(effort);
        if (inquiry.settings.counts_first) {
            searches.counting.settle_others(effort);
        }
        if (effort == efforts.front()) {
            // Most questions are settled a few steps back, and should not wait behind hard ones.
            searches.backtrack_all(effort / 50);
        }
        if (!inquiry.are_traps_known) {
            find_traps(inquiry, searches.candidates, reach, effort);
        }
        if (!inquiry.doubtful_traps.empty()) {
            return;
        }
        find_way(inquiry, reach);
        searches.backtrack_all(effort);
        searches.counting.settle_others(effort);
    }
}

Search::Search(const MakeModel& make_model, const Settings& settings, Budget& budget,
               const std::function<void(Inquiry&)>& search) {
    std::set<StepId> granted;
    Traps doubtful;
    for (bool has_granted = true; has_granted && (!inquiry || budget.is_left());) {
        inquiry.reset();
        model = make_model(granted);
        inquiry = std::make_unique<Inquiry>(*model, settings, budget);
        search(*inquiry);
        has_granted = !inquiry->doubtful_traps.empty();
        for (const auto& [node, trap] : inquiry->doubtful_traps) {
            granted.insert(trap.doubtful_commands.begin(), trap.doubtful_commands.end());
            doubtful.emplace(node, trap);
        }
    }
    inquiry->doubtful_traps = std::move(doubtful);
}

Verdict verify_story(const Sources& sources, const Story& story, const Settings& settings, Diagnostics& diagnostics) {
    Budget budget(settings);
    try {
        const Search search([&](const std::set<StepId>& granted) { return Model::of(story, {granted}); }, settings,
                            budget);
        return conclude(sources, *search.inquiry, diagnostics);
    } catch (const TooLarge& cause) {
        diagnostics.push_back(too_large(story, cause));
        return {};
    }
}

} // namespace plotc::verify
