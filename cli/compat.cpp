#include "compat/compat.hpp"

#include "driver/bundle_file.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project_options.hpp"
#include "report_options.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct CompatOptions {
    std::string old_bundle;
    ProjectOptions project;
    ReportOptions reporting;
};

Status run_compat(const CompatOptions& options) {
    const Bundle old = read_bundle(files(), options.old_bundle);
    const ExtraCheck check{Phase::Compat, [&old](const Compilation& now, Diagnostics& found) {
                               check_compat(old, now.story, now.project.sources, found);
                           }};
    Compilation compilation = compile(open(options.project.request()), check);
    // The story's own warnings are for `check` to give; they harm no save.
    std::erase_if(compilation.findings, [&](const Finding& found) {
        return found.severity != Severity::Error && info_of(found.diagnostic.rule).phase != Phase::Compat;
    });
    const Status status = options.reporting.report(compilation.findings);
    if (compilation.findings.empty() && options.reporting.format == "pretty") {
        log_info(fmt::format("saves made with {} lose nothing", options.old_bundle));
    }
    return status;
}

} // namespace

Verb compat_verb() {
    const auto options = std::make_shared<CompatOptions>();
    std::vector<Option> all = options->project.describe(options->reporting.describe({}, options->project.alternation));
    all.insert(all.begin(), {"OLD", &options->old_bundle, "FILE", "The bundle that players have now", {}, true});
    return {"compat",
            "Report what a changed story would do to players' saves",
            {"plotc compat shipped/1.0.plotb story  Fail if a save made with 1.0 could lose something."},
            std::move(all),
            [options] { return options->reporting.run([&] { return run_compat(*options); }); }};
}

} // namespace plotc::cli
