// Runs the tests of one project after another, and reports on them all.
#pragma once

#include "playtest/claims.hpp"
#include "playtest/coverage.hpp"
#include "report/formats.hpp"

namespace plotc::playtest {

struct Wishes {
    std::string filter; ///< Only the tests whose names hold this are run. Case is free.
    bool counts_plays = false;
    verify::Settings search;
};

struct Result {
    enum class Is : std::uint8_t { Passed, Failed, Undecided, NotRun };

    std::string name;
    Location location;
    Is is = Is::Passed;
    std::vector<std::size_t> findings; ///< Those that tell why, unless the cause is the story's or the whole file's.
};

class Results {
  public:
    /// `errors` are those of the project's compile. All that is given must outlive this.
    void run(const Project& project, const Story& story, const Suite& suite, std::span<const Finding> errors,
             const Wishes& wishes);

    std::span<const Result> tests() const { return tests_; }
    /// The errors that kept tests from running, and the failures.
    std::span<const Finding> findings() const { return findings_; }
    /// Nothing if it was not asked for, or a story had errors.
    const Coverage* coverage() const { return has_coverage_ && !has_broken_story_ ? &coverage_ : nullptr; }

    /// The findings, as the format `pretty` has them, each with its evidence.
    std::string as_text(Paint paint) const;
    /// The assumptions, and how many tests passed.
    std::string summary() const;
    std::string as_json() const;
    std::string as_junit() const;

  private:
    struct Detail {
        const Bundle* bundle = nullptr;
        std::string test; ///< Empty for an error outside any.
        Evidence evidence;
    };

    void add_errors(const Project& project, const Suite& suite, std::span<const Finding> errors,
                    std::span<Result*> chosen);
    void add_setbacks(const Project& project, const Story& story, std::span<Result* const> results,
                      std::vector<std::vector<Setback>> setbacks);
    std::string finding_as_text(std::size_t index, Paint paint) const;

    std::vector<Result> tests_;
    std::vector<Finding> findings_;
    std::vector<Detail> details_; ///< Beside `findings_`.
    verify::Assumptions assumptions_;
    Coverage coverage_;
    bool has_coverage_ = false;
    bool has_broken_story_ = false;
};

} // namespace plotc::playtest
