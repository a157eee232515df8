#include "verify/searches.hpp"

#include "verify/heritage.hpp"

namespace plotc::verify {

bool Searches::survey_all(std::uint64_t effort, const ChartReader& read_chart) {
    std::vector<SpotId> trapped;
    effort = std::min(effort, inquiry.settings.max_states / 2);
    if (!inquiry.settings.surveys ||
        !survey(inquiry, candidates, Playthrough(inquiry.model), false, effort, trapped, read_chart) ||
        (inquiry.model.grafted && inquiry.model.grafted->is_blurred)) {
        return false;
    }
    for (auto& [goal, question] : inquiry.questions) {
        inquiry.refute(question);
    }
    inquiry.are_traps_known = inquiry.is_way_decided = true;
    return true;
}

void Searches::play_at_random() {
    if (inquiry.settings.wanders) {
        wander(inquiry, candidates, [&](const Playthrough& play) { backtracker.remember(play); });
    }
}

void Searches::backtrack_all(std::uint64_t effort, std::optional<Goal::Is> only) {
    for (auto& [goal, question] : inquiry.questions) {
        if (question.answer != Question::Answer::Open || goal.is != only.value_or(goal.is) || !inquiry.has_budget()) {
            continue;
        }
        if (backtracker.reach(targets_of(inquiry, question), effort).answer == Question::Answer::No) {
            inquiry.refute(question);
        }
    }
}

Reacher Searches::reacher(std::uint64_t effort) {
    return [this, effort](const std::vector<Target>& targets) {
        Backtracker::Result result = backtracker.reach(targets, effort);
        return result.answer == Question::Answer::Open ? counting.reach(targets, effort) : std::move(result);
    };
}

} // namespace plotc::verify
