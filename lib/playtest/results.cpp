#include "playtest/results.hpp"

#include "base/unicode.hpp"
#include "project/assets.hpp"
#include "system/activity.hpp"
#include "system/parallel.hpp"

#include <fmt/core.h>

namespace plotc::playtest {
namespace {

/// The index of the test that `span` lies in, if there is one.
std::optional<std::size_t> test_around(const Suite& suite, Span span) {
    const auto start_of = [](const Test& test) { return std::pair(test.span.file, test.extent.begin); };
    const auto after = std::ranges::upper_bound(suite.tests, std::pair(span.file, span.begin), {}, start_of);
    if (after == suite.tests.begin() || std::prev(after)->span.file != span.file) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(after - suite.tests.begin() - 1);
}

std::vector<std::optional<Setback>> play_all(const Story& story, std::span<const Test* const> tests,
                                             std::span<std::uint64_t> plays) {
    const State first = initial_state(story.bundle);
    std::vector<std::optional<Setback>> setbacks(tests.size());
    std::vector<std::vector<StepId>> played(tests.size());
    parallel_for(
        tests.size(),
        [&](std::size_t i) { setbacks[i] = play_test(story, first, *tests[i], plays.empty() ? nullptr : &played[i]); },
        [&](std::size_t i) {
            for (const StepId step : std::exchange(played[i], {})) {
                ++plays[raw(step)];
            }
        });
    return setbacks;
}

} // namespace

void Results::add_errors(const Project& project, const Suite& suite, std::span<const Finding> errors,
                         std::span<Result*> chosen) {
    bool is_story_broken = false;
    for (const Finding& error : errors) {
        const Span span = error.diagnostic.span;
        const bool is_in_tests = project.files[span.file].is_test;
        const std::optional<std::size_t> test =
            is_in_tests && !project.sources[span.file].unreadable ? test_around(suite, span) : std::nullopt;
        if (error.severity != Severity::Error || (test && chosen[*test] == nullptr)) {
            continue;
        }
        if (test) {
            chosen[*test]->is = Result::Is::NotRun;
            chosen[*test]->findings.push_back(findings_.size());
        }
        is_story_broken |= !is_in_tests;
        findings_.push_back(error);
        details_.push_back({nullptr, test ? suite.tests[*test].name : ""});
    }
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (chosen[i] != nullptr && (is_story_broken || project.sources[suite.tests[i].span.file].unreadable)) {
            chosen[i]->is = Result::Is::NotRun;
        }
    }
    has_broken_story_ |= is_story_broken;
}

void Results::add_setbacks(const Project& project, const Story& story, std::span<Result* const> results,
                           std::vector<std::vector<Setback>> setbacks) {
    std::vector<Finding> found;
    for (std::size_t i = 0; i < results.size(); ++i) {
        Result& result = *results[i];
        std::ranges::sort(setbacks[i], {}, [](const Setback& setback) { return setback.diagnostic.span; });
        for (Setback& setback : setbacks[i]) {
            const bool is_open = setback.evidence.is_undecided && result.is != Result::Is::Failed;
            result.is = is_open ? Result::Is::Undecided : Result::Is::Failed;
            result.findings.push_back(details_.size());
            details_.push_back({&story.bundle, result.name, std::move(setback.evidence)});
            Diagnostic& diagnostic = found.emplace_back(Finding{std::move(setback.diagnostic)}).diagnostic;
            diagnostic.message = fmt::format("{}: {}", result.name, diagnostic.message);
            for (Note& note : diagnostic.notes) {
                note.span = written_span(project, note.span);
            }
        }
    }
    locate_in_order(project.sources, found);
    append(findings_, std::move(found));
}

void Results::run(const Project& project, const Story& story, const Suite& suite, std::span<const Finding> errors,
                  const Wishes& wishes) {
    const std::u32string filter = fold_case(to_nfc(wishes.filter));
    std::vector<Span> spans(suite.tests.size());
    std::ranges::transform(suite.tests, spans.begin(), &Test::span);
    const std::vector<Location> locations = locate(project.sources, spans);
    std::vector<Result*> chosen(suite.tests.size());
    tests_.reserve(tests_.size() + chosen.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (fold_case(to_nfc(suite.tests[i].name)).find(filter) != std::u32string::npos) {
            chosen[i] = &tests_.emplace_back(Result{suite.tests[i].name, locations[i]});
        }
    }
    add_errors(project, suite, errors, chosen);
    const auto is_in_story = [&](const Finding& error) {
        return error.severity == Severity::Error && !project.files[error.diagnostic.span.file].is_test;
    };
    if (std::ranges::any_of(errors, is_in_story)) {
        return;
    }

    std::vector<const Test*> sound;
    std::vector<Result*> results;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (chosen[i] != nullptr && chosen[i]->is != Result::Is::NotRun) {
            sound.push_back(&suite.tests[i]);
            results.push_back(chosen[i]);
        }
    }
    activity.task = "playing the tests";
    std::vector<std::uint64_t> plays(wishes.counts_plays ? story.bundle.steps.size() : 0);
    std::vector<std::optional<Setback>> played = play_all(story, sound, plays);
    activity.task = "working";
    ClaimResults claimed = judge_claims(story, sound, wishes.search);
    for (std::size_t i = 0; i < sound.size(); ++i) {
        if (std::optional<Setback>& setback = played[i]) {
            claimed.setbacks[i].push_back(std::move(*setback));
        }
    }
    add_setbacks(project, story, results, std::move(claimed.setbacks));
    for (auto& [assumption, names] : claimed.assumptions) {
        append(assumptions_[assumption], std::move(names));
    }
    if (wishes.counts_plays) {
        has_coverage_ = true;
        coverage_.add(project, story, plays);
    }
}

} // namespace plotc::playtest
