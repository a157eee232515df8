#include "driver/scene_checks.hpp"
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

/// "3 files and 1 state-driven camera", and what could not be checked.
std::string describe_checked(std::span<const Compilation* const> compilations, CheckedCount components) {
    std::size_t scripts = 0;
    CheckedCount cameras;
    for (const Compilation* compilation : compilations) {
        const Project& project = compilation->project;
        scripts += compilation->asts.size();
        scripts += static_cast<std::size_t>(std::ranges::count_if(project.files.rows(), &ProjectFile::is_test));
        cameras += project.cameras;
        components += project.driven_objects;
    }
    std::string checked = scripts == 0 ? "" : count_of(scripts, "file");
    checked += compilations.size() > 1 ? " of " + count_of(compilations.size(), "project") : "";
    std::string unchecked;
    const auto add = [&](const CheckedCount& tally, std::string_view noun, std::string_view short_noun) {
        if (tally.found > 0) {
            checked += (checked.empty() ? "" : " and ") + count_of(tally.found - tally.unchecked, noun);
        }
        if (tally.unchecked > 0) {
            unchecked += (unchecked.empty() ? "" : " and ") + count_of(tally.unchecked, short_noun);
        }
    };
    add(cameras, "state-driven camera", "camera");
    add(components, "component", "component");
    return checked + (unchecked.empty() ? "" : fmt::format("; {} could not be checked, and `-v` says why", unchecked));
}

Status run_check(const CheckOptions& options) {
    std::vector<Finding> findings;
    Request whole = options.project.request();
    whole.tests = TestUse::Check;
    const std::vector<Request> requests = split_by_project(whole);
    std::vector<Project> fixed = options.fix ? open_and_fix(requests) : std::vector<Project>();
    std::vector<Compilation*> compilations;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        compilations.push_back(&keep_until_exit(compile(options.fix ? std::move(fixed[i]) : open(requests[i]))));
    }
    const std::vector<const Compilation*> compiled(compilations.begin(), compilations.end());
    SceneReport scenes = check_scenes(compiled);
    std::ranges::for_each(scenes.details, log_detail);
    std::ranges::for_each(compilations, [&](Compilation* each) { append(findings, std::move(each->findings)); });
    if (requests.size() > 1 || !scenes.findings.empty()) {
        append(findings, std::move(scenes.findings));
        merge_findings(findings);
    }
    const Status status = options.reporting.report(findings);
    if (findings.empty() && options.reporting.format == "pretty") {
        log_info("no problems in " + describe_checked(compiled, scenes.components));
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
