#include "verify/backtrack.hpp"

namespace plotc::verify {
namespace {

/// Most stories that can be surveyed at all take far less than the first of these.
constexpr std::array<std::uint64_t, 4> efforts{5'000, 50'000, 500'000, 5'000'000};

void survey_all(Inquiry& inquiry, const Candidates& candidates, std::uint64_t effort) {
    std::vector<SpotId> trapped;
    effort = std::min(effort, inquiry.settings.max_states / 2);
    if (inquiry.settings.surveys && survey(inquiry, candidates, Playthrough(inquiry.model), false, effort, trapped)) {
        for (auto& [goal, question] : inquiry.questions) {
            inquiry.refute(question);
        }
        inquiry.are_traps_known = inquiry.is_way_decided = true;
    }
}

void backtrack_all(Inquiry& inquiry, Backtracker& backtracker, std::uint64_t effort) {
    const Model& model = inquiry.model;
    if (inquiry.settings.reach && !inquiry.is_way_decided) {
        std::vector<Target> targets;
        for (SpotId spot{1}; model.spots.contains(spot); spot = following(spot)) {
            if (Link{model.frame_of(spot).instance, model.frame_of(spot).node} == *inquiry.settings.reach) {
                targets.push_back({spot});
            }
        }
        inquiry.is_way_decided |= backtracker.reach(targets, effort).answer == Question::Answer::No;
    }
    for (auto& [goal, question] : inquiry.questions) {
        if (question.answer != Question::Answer::Open || !inquiry.has_budget()) {
            continue;
        }
        std::vector<Target> targets;
        for (const EdgeId id : question.edges) {
            for (Region& region : inquiry.solver.before(model.edges[id], {})) {
                targets.push_back({model.edges[id].from, std::move(region), id});
            }
        }
        if (backtracker.reach(targets, effort).answer == Question::Answer::No) {
            inquiry.refute(question);
        }
    }
}

} // namespace

Verdict verify_story(const Sources& sources, const Story& story, const Settings& settings, Diagnostics& diagnostics) {
    std::unique_ptr<Model> model;
    try {
        model = Model::of(story);
    } catch (const TooLarge& cause) {
        report(diagnostics, Rule::Inconclusive, story.declared_at(story.bundle.entries.front().link.node),
               std::string("the story cannot be searched, because ") + cause.what())
            .with_help("verify a part of it at a time, by listing fewer `entries` in plotc.toml");
        return {};
    }
    Inquiry inquiry(*model, settings);
    const Candidates candidates(inquiry);
    Backtracker backtracker(inquiry);
    for (const std::uint64_t effort : efforts) {
        if (!inquiry.is_done()) {
            survey_all(inquiry, candidates, effort);
        }
        if (effort == efforts.front() && settings.wanders) {
            wander(inquiry, candidates, [&](const Playthrough& play) { backtracker.remember(play); });
        }
        if (effort == efforts.front()) {
            // Most faults are ruled out by the guard just above them, and should not wait behind hard questions.
            backtrack_all(inquiry, backtracker, effort / 50);
        }
        if (!inquiry.are_traps_known) {
            find_traps(inquiry, candidates, backtracker, effort);
        }
        backtrack_all(inquiry, backtracker, effort);
    }
    return conclude(sources, inquiry, diagnostics);
}

} // namespace plotc::verify
