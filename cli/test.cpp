#include "base/unicode.hpp"
#include "files.hpp"
#include "output.hpp"
#include "playtest/results.hpp"
#include "project/bad_settings.hpp"
#include "project_options.hpp"
#include "report_options.hpp"
#include "search_options.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct TestOptions {
    ProjectOptions project;
    ReportOptions reporting;
    SearchOptions search;
    std::string filter;
    bool coverage = false;
    std::optional<std::string> lcov;

    bool has_own_format() const { return reporting.format == "junit" || reporting.format == "lcov"; }
};

void show_results(const TestOptions& options, const playtest::Results& results) {
    const std::string& format = options.reporting.format;
    const playtest::Coverage* coverage = results.coverage();
    const bool lists_unplayed = coverage != nullptr && options.coverage && format != "lcov";
    const std::string ending = (lists_unplayed ? coverage->as_text() : "") + results.summary();
    if (format == "pretty") {
        print(results.as_text(output_paint()) + ending);
        return;
    }
    if (format == "json") {
        print(results.as_json());
        return;
    }
    if (options.has_own_format()) {
        print(format == "junit" ? results.as_junit() : (coverage != nullptr ? coverage->as_lcov() : ""));
        flush_output();
        // These go to a file, and whoever reads the log must still learn what failed.
        print_aside(results.as_text(aside_paint()));
    } else {
        options.reporting.show(results.findings());
    }
    if (log_level() != LogLevel::Quiet) {
        print_aside(ending);
    }
}

Status run_tests(const TestOptions& options) {
    const playtest::Wishes wishes{options.filter,
                                  options.coverage || options.lcov || options.reporting.format == "lcov",
                                  options.search.settings()};
    if (options.lcov) {
        writer().check_output(*options.lcov, playtest::lcov_output());
    }
    playtest::Results results;
    std::size_t files_found = 0;
    std::size_t tests_found = 0;
    Request whole = options.project.request();
    whole.tests = TestUse::Run;
    whole.reads_game = true; // The claims take from the game's C# what `verify` takes.
    for (const Request& request : split_by_project(whole)) {
        Project project = open(request);
        const auto count = static_cast<std::size_t>(std::ranges::count_if(project.files.rows(), &ProjectFile::is_test));
        if (count > 0) {
            const Compilation& compilation = keep_until_exit(compile(std::move(project)));
            results.run(compilation.project, compilation.story, compilation.suite, compilation.findings, wishes);
            files_found += count;
            tests_found += compilation.suite.tests.size();
        }
    }
    if (results.tests().empty() && tests_found > 0) {
        throw Failure(fmt::format("no test's name holds `{}`", options.filter),
                      fmt::format("leave out --filter to run the {}", count_of(tests_found, "test")));
    }
    if (results.tests().empty() && results.findings().empty()) {
        throw Failure("no test was found",
                      files_found > 0 ? "a test starts with a line such as `test the gate opens`"
                                      : "tests are in .playtest files beside the scripts; `plotc play --record "
                                        "story.playtest` writes one as you play");
    }
    for (const playtest::Result& test :
         log_level() == LogLevel::Verbose ? results.tests() : std::span<playtest::Result>()) {
        log_detail(
            fmt::format("{}: {}", test.is == playtest::Result::Is::Passed ? "passed" : "did not pass", test.name));
    }
    show_results(options, results);
    if (const playtest::Coverage* coverage = results.coverage(); options.lcov && coverage != nullptr) {
        write_output(*options.lcov, coverage->as_lcov(), playtest::lcov_output());
    }
    return results.findings().empty() ? Status::Clean : Status::Findings;
}

Status run_test_verb(const TestOptions& options) {
    if (!options.has_own_format()) {
        return options.reporting.run([&] { return run_tests(options); });
    }
    try {
        return run_tests(options);
    } catch (const BadSettings& bad) {
        print_aside(format_pretty(bad.findings, aside_paint()));
        return Status::Trouble;
    }
}

} // namespace

Verb test_verb() {
    const auto options = std::make_shared<TestOptions>();
    return {"test",
            "Play the story tests in .playtest files, and prove their claims",
            {"plotc test story  Run every test of the project in the folder `story`.",
             "plotc test --filter gate  Run only the tests whose names hold `gate`.",
             "plotc test --coverage  Also list the lines and options that no test plays.",
             "plotc test --format junit --lcov lcov.info > tests.xml  Write reports for a CI service."},
            options->project.describe(options->search.describe({
                {"--filter", &options->filter, "TEXT", "Run only the tests whose names hold TEXT"},
                {"--coverage", &options->coverage, "", "List the lines and options that no test plays"},
                {"--lcov", &options->lcov, "FILE", "Write how often each line and option is played, as lcov"},
                {"--format",
                 &options->reporting.format,
                 "",
                 "How to print the results; `lcov` prints the coverage",
                 {"pretty", "short", "json", "sarif", "github", "gitlab", "junit", "lcov"}},
            })),
            [options] { return run_test_verb(*options); }};
}

} // namespace plotc::cli
