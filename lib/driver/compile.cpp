#include "driver/compile.hpp"

#include "driver/locales.hpp"
#include "driver/resources.hpp"
#include "lint/allow.hpp"
#include "lint/lint.hpp"
#include "project/assets.hpp"
#include "project/yarn_project.hpp"
#include "syntax/parse.hpp"
#include "system/activity.hpp"
#include "system/parallel.hpp"
#include "yarn/front_end.hpp"

namespace plotc {
namespace {

void parse_all(Compilation& compilation, Diagnostics& diagnostics) {
    const Sources& sources = compilation.project.sources;
    activity.task = "parsing";
    std::vector<FileId> scripts;
    for (const FileId id : sources.ids()) {
        if (sources[id].language != Language::Other) {
            scripts.push_back(id);
        }
    }
    const auto is_old_project = [](const SourceFile& file) {
        return file.language == Language::Yarn && is_yarn_project_name(file.path);
    };
    const auto edition =
        std::ranges::any_of(sources.rows(), is_old_project) ? yarn::Edition::Before23 : yarn::Edition::Current;
    compilation.asts.resize(scripts.size());
    std::vector<std::optional<yarn::Script>> of_yarn(scripts.size());
    std::vector<Diagnostics> found(scripts.size());
    parallel_for(scripts.size(), [&](std::size_t i) {
        if (const SourceFile& file = sources[scripts[i]]; file.language == Language::Yarn) {
            of_yarn[i] = yarn::parse(file, compilation.asts[i] = {scripts[i]}, found[i], edition);
        } else {
            compilation.asts[i] = parse(scripts[i], file, found[i]);
        }
    });
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        append(diagnostics, std::move(found[i]));
        if (of_yarn[i]) {
            compilation.yarn_scripts.push_back(std::move(*of_yarn[i]));
        }
    }
}

/// A file that cannot be decoded is still parsed, for the names that others need; but its one mistake is its encoding.
bool is_echo_of_encoding(const Project& project, const Diagnostic& diagnostic) {
    const std::optional<Unreadable>& cause = project.sources[diagnostic.span.file].unreadable;
    return cause && diagnostic.rule != Rule::TranslationFile && diagnostic.message != cause->message;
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
    parse_all(compilation, diagnostics);
    compilation.findings = settle(compilation.project, std::move(diagnostics));
    return compilation;
}

Compilation compile(Project project, const ExtraCheck& extra, const SideJob& side_job) {
    Compilation compilation{std::move(project)};
    const Sources& sources = compilation.project.sources;
    const Config& config = compilation.project.config;
    Diagnostics diagnostics;
    parse_all(compilation, diagnostics);
    activity.task = "checking names and types";
    ProjectResources resources(compilation.project);
    const std::unique_ptr<FrontEnd> of_yarn =
        compilation.yarn_scripts.empty()
            ? nullptr
            : yarn::make_front_end(compilation.yarn_scripts, compilation.project.yarn_definitions);
    compilation.story = build_story(sources, compilation.asts, config.entries, resources, diagnostics,
                                    config.source_locale, of_yarn.get());
    localise(compilation, holds_error(diagnostics), diagnostics);
    activity.task = "following every path";
    parallel_for(side_job && !holds_error(diagnostics) ? 2 : 1, [&](std::size_t task) {
        task == 0 ? lint({sources, compilation.story, config.alternation}, diagnostics) : side_job(compilation.story);
    });
    activity.task = "working";

    const bool runs_extra = extra.run && !holds_error(diagnostics) &&
                            std::ranges::none_of(compilation.project.assets, [](const auto& converted) {
                                return holds_error(converted.second.diagnostics);
                            });
    if (runs_extra) {
        extra.run(compilation, diagnostics);
    }
    const bool checked_translations = compilation.project.checks_translations && !holds_error(diagnostics);
    const auto was_checked = [&](Rule rule) {
        const Phase phase = info_of(rule).phase;
        const bool has_run = phase == Phase::Check || (phase == Phase::Translations && checked_translations) ||
                             (phase == extra.phase && runs_extra);
        return has_run && config.severity_of(rule) != Severity::Off &&
               (rule != Rule::SpeakerAlternation || config.alternation != Alternation::Off);
    };
    apply_allow_comments(sources, compilation.asts, was_checked, diagnostics);
    compilation.findings = settle(compilation.project, std::move(diagnostics));
    return compilation;
}

} // namespace plotc
