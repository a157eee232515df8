#include "playtest/claims.hpp"

#include "verify/claims.hpp"

#include <fmt/core.h>

namespace plotc::playtest {
namespace {

verify::Claim claim_of(const TestStep& step) {
    using Is = verify::Claim::Is;
    return {step.does == Does::CanReach         ? Is::CanReach
            : step.does == Does::NeverReach     ? Is::NeverReach
            : step.does == Does::CanAlwaysReach ? Is::CanAlwaysReach
                                                : Is::Always,
            step.link, step.code};
}

std::string refutation(const Bundle& bundle, const TestStep& step, const verify::Ruling& ruling) {
    if (step.does == Does::Always) {
        std::string values;
        for (const std::string& value : ruling.values) {
            values += (values.empty() ? ", where " : ", ") + value;
        }
        return ruling.fault.empty()
                   ? "a playthrough comes to a point at which this does not hold" + values
                   : fmt::format("in one playthrough this cannot be worked out{}: {}", values, ruling.fault);
    }
    const std::string place = bundle.spell(step.link);
    if (step.does == Does::NeverReach) {
        return fmt::format("a playthrough reaches `{}`", place);
    }
    return ruling.witness ? fmt::format("after one playthrough there is no way to `{}` any more", place)
                          : fmt::format("no playthrough reaches `{}`", place);
}

Setback setback_of(const Story& story, const Test& test, const TestStep& step, verify::Ruling ruling) {
    Setback setback{{Rule::TestFailed, step.span}};
    if (ruling.is == verify::Ruling::Is::Undecided) {
        setback.diagnostic.message = "this is undecided: it was neither proved nor shown to be wrong";
        setback.diagnostic.help = std::move(ruling.help);
        setback.evidence.is_undecided = true;
        return setback;
    }
    setback.diagnostic.message = refutation(story.bundle, step, ruling);
    setback.evidence.witness = std::move(ruling.witness);
    if (std::ranges::any_of(test.steps,
                            [](const TestStep& one) { return one.does == Does::Set || one.does == Does::Start; })) {
        setback.diagnostic.help = "this is about a new game from any entry, whatever the test sets or starts";
    }
    return setback;
}

} // namespace

ClaimResults judge_claims(const Story& story, std::span<const Test* const> tests, const verify::Settings& settings) {
    std::vector<verify::Claim> claims;
    std::vector<std::pair<std::size_t, const TestStep*>> sources;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        for (const TestStep& step : tests[i]->steps) {
            if (is_claim(step.does)) {
                claims.push_back(claim_of(step));
                sources.emplace_back(i, &step);
            }
        }
    }
    verify::Rulings rulings = claims.empty() ? verify::Rulings() : verify::decide_claims(story, claims, settings);
    ClaimResults results{std::vector<std::vector<Setback>>(tests.size()), std::move(rulings.assumptions)};
    for (std::size_t i = 0; i < claims.size(); ++i) {
        if (const auto [test, step] = sources[i]; rulings.of[i].is != verify::Ruling::Is::Proved) {
            results.setbacks[test].push_back(setback_of(story, *tests[test], *step, std::move(rulings.of[i])));
        }
    }
    return results;
}

} // namespace plotc::playtest
