// Says what a search has left open, and what would help.
#include "base/spelling.hpp"
#include "verify/conclude.hpp"

namespace plotc::verify {
namespace {

Span start_of(const Story& story) {
    return story.declared_at(story.bundle.entries.empty() ? NodeId{} : story.bundle.entries.front().link.node);
}

std::vector<std::string> culprits(const Inquiry& inquiry) {
    constexpr std::size_t most_named = 5;
    std::map<std::string, std::size_t> totals;
    for (const SlotId slot : inquiry.model.slots.ids()) {
        if (inquiry.matters[slot] && inquiry.model.slots[slot].is != Slot::Is::Reached) {
            totals[inquiry.model.slots.name_of(slot)] += inquiry.blame[slot];
        }
    }
    std::vector<std::pair<std::string, std::size_t>> ranked(totals.begin(), totals.end());
    std::ranges::stable_sort(ranked, std::greater<>(), &std::pair<std::string, std::size_t>::second);
    std::vector<std::string> names;
    for (const auto& [name, total] : ranked) {
        if (names.size() < most_named && total * 20 >= ranked.front().second) {
            names.push_back(name);
        }
    }
    return names;
}

} // namespace

std::string help_for_undecided(const Inquiry& inquiry) {
    const Bundle& bundle = inquiry.model.bundle;
    const std::vector<std::string> names = culprits(inquiry);
    std::string help = inquiry.is_late() ? "raise --timeout" : "raise --max-states";
    if (inquiry.model.is_cut_short) {
        help = conventions_of(bundle).words.help_for_nested_plays;
    } else if (!names.empty()) {
        help = "the search grew with " + list_names(names) + "; " + (inquiry.has_budget() ? "" : help + ", or ") +
               std::string(conventions_of(bundle).words.help_for_large_numbers);
    }
    return help;
}

Diagnostic undecided(const Inquiry& inquiry, std::string_view whose) {
    const Story& story = inquiry.model.story;
    constexpr std::size_t most_notes = 5;
    constexpr std::array wordings{"whether any playthrough comes here", "whether this can ever be chosen or taken",
                                  "whether this menu can have nothing to offer",
                                  "whether this can stop the story with a fault", "whether a run can end here"};
    std::vector<Note> open;
    for (const Goal::Is is :
         {Goal::Is::Faults, Goal::Is::IsEmpty, Goal::Is::Opens, Goal::Is::Runs, Goal::Is::EndsRun}) {
        for (const auto& [goal, question] : inquiry.questions) {
            if (goal.is == is && question.answer == Question::Answer::Open) {
                open.push_back({is == Goal::Is::Opens ? guard_span(story, goal.step) : story.steps[goal.step].span,
                                wordings.at(static_cast<std::size_t>(is))});
            }
        }
    }
    const Span start = start_of(story);
    if (!inquiry.are_traps_known) {
        open.insert(open.begin(), {start, "whether the player can get stuck"});
    }
    if (open.empty()) {
        open.push_back({start, "whether the place that --reach names can be reached"});
    }
    Diagnostic diagnostic{Rule::Inconclusive, open.front().span,
                          "the search could not decide " + std::string(whose) + open.front().message +
                              (open.size() > 1 ? ", nor " + count_of(open.size() - 1, "other question") : ""),
                          help_for_undecided(inquiry)};
    for (std::size_t i = 1; i < open.size() && i <= most_notes; ++i) {
        diagnostic.with_note(open[i].span, "also undecided: " + open[i].message);
    }
    return diagnostic;
}

Diagnostic too_large(const Story& story, const TooLarge& cause) {
    return {Rule::Inconclusive, start_of(story), std::string("the story cannot be searched, because ") + cause.what(),
            "verify a part of it at a time, by listing fewer `entries` in plotc.toml"};
}

} // namespace plotc::verify
