#include "report/stats.hpp"

#include "output.hpp"
#include "project_options.hpp"

namespace plotc::cli {
namespace {

struct StatsOptions {
    ProjectOptions project;
    std::string format = "text";
};

Status run_stats(const StatsOptions& options) {
    Compilation compilation = compile(open(options.project.request()));
    const Project& project = compilation.project;
    Stats stats =
        gather_stats(compilation.story, project.sources, [&](FileId id) { return project.files[id].is_named; });
    stats.locales = compilation.progress;
    print(options.format == "json" ? stats_as_json(stats) : stats_as_text(stats, output_paint()));
    if (!compilation.has_errors()) {
        return Status::Clean;
    }
    std::erase_if(compilation.findings, [](const Finding& finding) { return finding.severity != Severity::Error; });
    print_aside("\n" + format_pretty(compilation.findings, aside_paint()));
    log_warning("what cannot be read is not counted");
    return Status::Findings;
}

} // namespace

Verb stats_verb() {
    const auto options = std::make_shared<StatsOptions>();
    options->project.checks_translations = true;
    return {
        "stats",
        "Count nodes, lines, options and words, by file and by speaker, and each locale's progress",
        {"plotc stats story  See how much there is to translate and record."},
        options->project.describe({{"--format", &options->format, "", "How to print the counts", {"text", "json"}}}),
        [options] { return run_stats(*options); }};
}

} // namespace plotc::cli
