#include "edit/fix.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project_options.hpp"
#include "report_options.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct CheckOptions {
    ProjectOptions project;
    ReportOptions reporting;
    bool fix = false;
};

/// Fixes every project before it writes any file, and gives each as it then is.
std::vector<Project> open_and_fix(std::span<const Request> requests) {
    std::vector<Project> projects;
    std::vector<std::string> summaries;
    for (const Request& request : requests) {
        const Compilation before = compile(open(request));
        const std::vector<FileEdits> changes = prove_edits(before, find_fixes(before), Promise::StillCompiles);
        for (const FileEdits& change : changes) {
            stage_edits(writer(), before.project, change);
            summaries.push_back(fmt::format("fixed {} in {}", count_of(change.edits.size(), "line"),
                                            before.project.sources[change.file].path));
        }
        projects.push_back(with_edits(before.project, changes));
    }
    commit_files();
    std::ranges::for_each(summaries, log_info);
    return projects;
}

Status run_check(const CheckOptions& options) {
    std::vector<Finding> findings;
    std::size_t scripts = 0;
    std::size_t cameras = 0;
    std::size_t unchecked = 0;
    Request whole = options.project.request();
    whole.tests = TestUse::Check;
    const std::vector<Request> requests = split_by_project(whole);
    std::vector<Project> fixed = options.fix ? open_and_fix(requests) : std::vector<Project>();
    for (std::size_t i = 0; i < requests.size(); ++i) {
        Compilation& compilation = keep_until_exit(compile(options.fix ? std::move(fixed[i]) : open(requests[i])));
        scripts += compilation.asts.size();
        scripts +=
            static_cast<std::size_t>(std::ranges::count_if(compilation.project.files.rows(), &ProjectFile::is_test));
        cameras += compilation.project.cameras;
        unchecked += compilation.project.unchecked_cameras;
        append(findings, std::move(compilation.findings));
    }
    if (requests.size() > 1) {
        merge_findings(findings);
    }
    const Status status = options.reporting.report(findings);
    if (findings.empty() && options.reporting.format == "pretty") {
        std::string checked = scripts == 0 ? "" : count_of(scripts, "file");
        checked += requests.size() > 1 ? " of " + count_of(requests.size(), "project") : "";
        checked +=
            cameras == 0 ? "" : (checked.empty() ? "" : " and ") + count_of(cameras - unchecked, "state-driven camera");
        checked += unchecked == 0
                       ? ""
                       : fmt::format("; {} could not be checked, and `-v` says why", count_of(unchecked, "camera"));
        log_info("no problems in " + checked);
    }
    return status;
}

} // namespace

Verb check_verb() {
    const auto options = std::make_shared<CheckOptions>();
    options->project.checks_translations = true;
    options->project.checks_game = true;
    return {"check",
            "Report the mistakes in a project",
            {"plotc check story  Check every script in the folder `story`.",
             "plotc check --strict --format short  Fail on warnings too, with one line for each finding."},
            options->project.describe(options->reporting.describe(
                {{"--fix", &options->fix, "", "First make the fixes that are safe, such as straightening quotes"}},
                options->project.alternation)),
            [options] { return options->reporting.run([&] { return run_check(*options); }); }};
}

} // namespace plotc::cli
