// The statements that are about every playthrough, which verify's searches decide.
#pragma once

#include "playtest/run.hpp"
#include "verify/verify.hpp"

namespace plotc::playtest {

struct ClaimResults {
    std::vector<std::vector<Setback>> setbacks; ///< For each test.
    verify::Assumptions assumptions;
};

/// All are decided together, within the limits of `settings`. Nothing is searched if the tests claim nothing.
ClaimResults judge_claims(const Story& story, std::span<const Test* const> tests, const verify::Settings& settings);

} // namespace plotc::playtest
