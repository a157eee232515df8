#include "edit/proposal.hpp"

#include "compat/compat.hpp"
#include "edit/kept_entries.hpp"
#include "edit/kept_ids.hpp"
#include "edit/kept_string_tables.hpp"
#include "edit/kept_tests.hpp"
#include "edit/kept_translations.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

void judge_saves(const Compilation& before, const Trial& trial, Proposal& proposal) {
    Diagnostics losses;
    check_compat(before.story.bundle, trial.after.story, trial.after.project.sources, losses);
    if (losses.empty()) {
        return;
    }
    const std::string summary =
        losses.front().message +
        (losses.size() > 1 ? fmt::format(" (and `plotc compat` lists {} more)", losses.size() - 1) : "");
    const bool touches_yarn = std::ranges::any_of(trial.change.edits, [&](const FileEdits& edited) {
        return before.project.sources[edited.file].language == Language::Yarn;
    });
    if (!touches_yarn && proposal.losses == SaveLosses::AreRefused) {
        const bool is_plot =
            proposal.renaming && proposal.renaming->symbol.is == Symbol::Is::Instance && !proposal.renames.empty();
        proposal.refuse(is_plot ? "a .plot has nowhere to write its former name, so a save made in it would be lost"
                                : "old saves would not fit, as " + summary,
                        std::string(help_for_lost_saves));
    }
    proposal.notes.push_back({{},
                              fmt::format("Saves made before this will not all fit{}: {}.",
                                          touches_yarn ? ", since Yarn has no `#was:`" : "", summary)});
}

/// A save holds a `text` by its id, and falls back on its words. No tag keeps the id of one in a declaration.
void note_saved_texts(const Compilation& before, const Counterparts& pairs, Proposal& proposal) {
    if (!before.project.locales.empty() && !pairs.declarations_with_new_texts.empty()) {
        proposal.notes.push_back({pairs.declarations_with_new_texts.front(),
                                  "An old save that holds a text from this line will show it untranslated."});
    }
}

void note_warnings(const Compilation& before, const Trial& trial, Proposal& proposal) {
    std::map<Rule, int> gained;
    std::ranges::for_each(trial.after.findings, [&](const Finding& found) { ++gained[found.diagnostic.rule]; });
    std::ranges::for_each(before.findings, [&](const Finding& found) { --gained[found.diagnostic.rule]; });
    for (const auto& [rule, count] : gained) {
        if (count > 0) {
            proposal.notes.push_back(
                {{},
                 fmt::format("`plotc check` will give {} of `{}`.",
                             count_of(static_cast<std::size_t>(count), "new warning"), info_of(rule).name)});
        }
    }
    // A baseline knows a warning by its file and by the words that it marks.
    const auto is_edited = [&](const Finding& found) {
        const Span span = found.diagnostic.span;
        const auto file = std::ranges::find(trial.change.edits, span.file, &FileEdits::file);
        return info_of(found.diagnostic.rule).severity == Severity::Warning && file != trial.change.edits.end() &&
               std::ranges::any_of(file->edits, [&](const Edit& edit) { return overlap(edit.span, span); });
    };
    if (const auto warning = std::ranges::find_if(before.findings, is_edited); warning != before.findings.end()) {
        proposal.notes.push_back(
            {warning->diagnostic.span, "This has a warning. If a baseline accepts it, write the baseline again."});
    }
}

} // namespace

StoryChange prove_proposal(const Compilation& before, Proposal proposal) {
    constexpr int most_rounds = 10; // A tag can hand its line's derived id to a twin, which then needs one too.
    if (before.project.host.has_yarn_1()) {
        proposal.refuse("this game has Yarn Spinner 1, whose links plotc cannot read",
                        "update the game to Yarn Spinner 2 or 3");
    }
    keep_spelt_ids(before, proposal);
    const std::set<std::string> recorded = recorded_ids(before);
    bool has_kept_translations = false;
    bool has_kept_tables = false;
    bool has_kept_tests = false;
    for (int round = 0; round < most_rounds; ++round) {
        Trial trial = try_proposal(before, proposal);
        refuse_new_errors(before, trial.after, proposal);
        const Counterparts pairs = find_counterparts(before, trial.after, proposal);
        const bool gains_ids = keep_ids(before, pairs, recorded, proposal);
        const bool gains_entries = proposal.relocation && keep_entries(before, trial.after, pairs, proposal);
        if (gains_ids || gains_entries ||
            (!std::exchange(has_kept_translations, true) && keep_translations(before, trial.after, pairs, proposal))) {
            continue;
        }
        require_translations(before, trial.after, pairs, proposal);
        if (errors_in_scripts(before).empty() && errors_in_scripts(trial.after).empty()) {
            if ((!std::exchange(has_kept_tables, true) && keep_string_tables(before, trial.after, proposal)) ||
                (!std::exchange(has_kept_tests, true) && keep_tests(before, trial.after, proposal))) {
                continue;
            }
            judge_saves(before, trial, proposal);
            note_entries(before, trial.after, pairs, proposal);
            note_saved_texts(before, pairs, proposal);
            note_warnings(before, trial, proposal);
        } else {
            proposal.notes.push_back({{}, "The story has errors, so run `plotc compat` once they are mended."});
        }
        trial.change.notes = std::move(proposal.notes);
        return std::move(trial.change);
    }
    proposal.refuse("the ids of its lines do not settle", "run `plotc tag` first");
}

} // namespace plotc
