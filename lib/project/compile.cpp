#include "project/compile.hpp"

#include "base/activity.hpp"
#include "base/parallel.hpp"
#include "lint/allow.hpp"
#include "lint/lint.hpp"
#include "project/assets.hpp"
#include "project/resources.hpp"
#include "syntax/parse.hpp"

namespace plotc {
namespace {

std::vector<Ast> parse_all(const Sources& sources, Diagnostics& diagnostics) {
    activity.stage = "parsing";
    std::vector<FileId> scripts;
    for (const FileId id : sources.ids()) {
        if (sources[id].language != Language::Other) {
            scripts.push_back(id);
        }
    }
    std::vector<Ast> asts(scripts.size());
    std::vector<Diagnostics> found(scripts.size());
    parallel_for(scripts.size(), [&](std::size_t i) { asts[i] = parse(scripts[i], sources[scripts[i]], found[i]); });
    for (Diagnostics& some : found) {
        append(diagnostics, std::move(some));
    }
    return asts;
}

/// A file that cannot be decoded is still parsed, for the names that others need; but its one mistake is its encoding.
bool is_echo_of_encoding(const Project& project, const Diagnostic& diagnostic) {
    const std::optional<Unreadable>& cause = project.sources[diagnostic.span.file].unreadable;
    return cause && diagnostic.message != cause->message;
}

bool holds_error(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics,
                               [](const Diagnostic& found) { return info_of(found.rule).severity == Severity::Error; });
}

std::vector<Finding> settle(const Project& project, Diagnostics diagnostics) {
    move_to_assets(project, diagnostics);
    std::vector<Finding> findings;
    findings.reserve(diagnostics.size());
    for (Diagnostic& diagnostic : diagnostics) {
        const Severity severity = project.config.severity_of(diagnostic.rule);
        const bool is_shown = severity == Severity::Error ||
                              (severity == Severity::Warning && project.files[diagnostic.span.file].is_named);
        if (is_shown && !is_echo_of_encoding(project, diagnostic)) {
            findings.push_back({std::move(diagnostic), severity});
        }
    }
    locate(project.sources, findings);
    return findings;
}

} // namespace

Compilation parse_only(Project project) {
    Compilation compilation{std::move(project)};
    Diagnostics diagnostics;
    compilation.asts = parse_all(compilation.project.sources, diagnostics);
    compilation.findings = settle(compilation.project, std::move(diagnostics));
    return compilation;
}

Compilation compile(Project project, const ExtraCheck& extra, const SideJob& side_job) {
    Compilation compilation{std::move(project)};
    const Sources& sources = compilation.project.sources;
    const Config& config = compilation.project.config;
    Diagnostics diagnostics;
    compilation.asts = parse_all(sources, diagnostics);
    activity.stage = "checking names and types";
    ProjectResources resources(compilation.project);
    compilation.story = analyse(sources, compilation.asts, config.entries, resources, diagnostics);
    activity.stage = "following every path";
    parallel_for(side_job && !holds_error(diagnostics) ? 2 : 1, [&](std::size_t task) {
        task == 0 ? lint({sources, compilation.story, config.alternation}, diagnostics) : side_job(compilation.story);
    });
    activity.stage = "working";

    const bool runs_extra = extra.run && !holds_error(diagnostics) &&
                            std::ranges::none_of(compilation.project.assets, [](const auto& converted) {
                                return holds_error(converted.second.diagnostics);
                            });
    if (runs_extra) {
        extra.run(compilation, diagnostics);
    }
    const auto was_checked = [&](Rule rule) {
        const bool has_run =
            rule <= Rule::UnusedAllow || (runs_extra && std::ranges::find(extra.rules, rule) != extra.rules.end());
        return has_run && config.severity_of(rule) != Severity::Off &&
               (rule != Rule::SpeakerAlternation || config.alternation != Alternation::Off);
    };
    apply_allow_comments(sources, compilation.asts, was_checked, diagnostics);
    compilation.findings = settle(compilation.project, std::move(diagnostics));
    return compilation;
}

} // namespace plotc
