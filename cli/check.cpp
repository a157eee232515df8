#include "edit/fix.hpp"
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

Project open_and_fix(const Request& request) {
    const Compilation before = compile(open(request));
    const std::vector<FileEdits> changes = prove_edits(before, find_fixes(before), Promise::StillCompiles);
    Project project = with_edits(before.project, changes);
    for (const FileEdits& change : changes) {
        const SourceFile& file = project.sources[change.file];
        write_file(project.files[change.file].path, encode_source(file.text, file.encoding), Durability::Precious);
        log_info(fmt::format("fixed {} in {}", count_of(change.edits.size(), "line"), file.path));
    }
    return project;
}

Status run_check(const CheckOptions& options) {
    std::vector<Finding> findings;
    std::size_t scripts = 0;
    const std::vector<Request> requests = split_by_project(options.project.request());
    for (const Request& request : requests) {
        Compilation& compilation = keep_until_exit(compile(options.fix ? open_and_fix(request) : open(request)));
        scripts += compilation.asts.size();
        append(findings, std::move(compilation.findings));
    }
    if (requests.size() > 1) {
        merge_findings(findings);
    }
    const Status status = options.reporting.report(findings);
    if (findings.empty() && options.reporting.format == "pretty") {
        log_info(fmt::format("no problems in {}{}", count_of(scripts, "file"),
                             requests.size() > 1 ? " of " + count_of(requests.size(), "project") : ""));
    }
    return status;
}

} // namespace

Verb check_verb() {
    const auto options = std::make_shared<CheckOptions>();
    options->project.checks_translations = true;
    return {"check",
            "Report the mistakes in a project",
            {"plotc check story  Check every script in the folder `story`.",
             "plotc check --strict --format short  Fail on warnings too, with one line for each finding."},
            options->project.describe(options->reporting.describe(
                {{"--fix", &options->fix, "", "First make the fixes that are safe, such as straightening quotes"}},
                options->project.alternation)),
            [options] { return run_check(*options); }};
}

} // namespace plotc::cli
