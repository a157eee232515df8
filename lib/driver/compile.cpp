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
#include "system/platform.hpp"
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
    const bool has_old_project = std::ranges::any_of(sources.rows(), is_old_project);
    compilation.asts.resize(scripts.size());
    std::vector<std::optional<yarn::Script>> of_yarn(scripts.size());
    std::vector<Diagnostics> found(scripts.size());
    parallel_for(scripts.size(), [&](std::size_t i) {
        if (const SourceFile& file = sources[scripts[i]]; file.language == Language::Yarn) {
            const bool is_old = has_old_project || compilation.project.files[scripts[i]].is_old_yarn;
            const auto edition = is_old ? yarn::Edition::Before23 : yarn::Edition::Current;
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

bool is_small(const Sources& sources) {
    std::size_t bytes = 0;
    for (const SourceFile& file : sources) {
        bytes += file.text.size();
    }
    return bytes < std::size_t{32} << 10U;
}

/// The lints and the bundle then take the memory that the trees had. Comments stay, since they can silence a warning.
void drop_statements(std::vector<Ast>& asts) {
    for (Ast& ast : asts) {
        std::exchange(ast.statements, {});
        std::exchange(ast.arguments, {});
        std::exchange(ast.terms, {});
    }
    platform::return_free_memory();
}

void lint_beside(const SideJob& side_job, Compilation& compilation, Diagnostics& diagnostics) {
    const Config& config = compilation.project.config;
    const LintInput input{compilation.project.sources, compilation.story, config.alternation,
                          config.severity_of(Rule::SpeakerAlternation) != Severity::Off};
    if (side_job) {
        drop_statements(compilation.asts); // While other threads run, each page that is given back interrupts them.
    }
    parallel_for(side_job && !holds_error(diagnostics) ? 2 : 1,
                 [&](std::size_t task) { task == 0 ? lint(input, diagnostics) : side_job(compilation.story); });
}

/// What plotc.toml says of the game, and the variables of this story that its C# sets.
GameSettings settings_of_game(const Project& project, const Bundle& bundle) {
    GameSettings settings = project.config.game;
    NameSet set_by_code;
    std::ranges::for_each(project.host.set_variables, [&](const std::string& name) { set_by_code.add(name); });
    for (const Variable& variable : bundle.variables) {
        const auto starts_name = [&](const std::string& prefix) { return variable.name.starts_with(prefix); };
        if (variable.storage == Storage::Var && variable.graph == none<GraphId> &&
            (set_by_code.contains(variable.name) || std::ranges::any_of(project.host.set_prefixes, starts_name))) {
            settings.sets.push_back(variable.name);
        }
    }
    return settings;
}

/// Of a game in Yarn 1, only the calls can be checked. One warning says so, lest silence pass for an all-clear.
void keep_only_calls(const Compilation& compilation, Diagnostics& diagnostics) {
    const Project& project = compilation.project;
    std::erase_if(diagnostics, [&](const Diagnostic& found) {
        return project.files[found.span.file].language == Language::Yarn && found.rule != Rule::GameCommand;
    });
    const auto first = std::ranges::find_if(
        compilation.yarn_scripts, [&](const yarn::Script& script) { return project.files[script.file].is_named; });
    if (first != compilation.yarn_scripts.end()) {
        report(
            diagnostics, Rule::YarnDifference, {first->file, project.sources[first->file].line_at(0)},
            "this game has Yarn Spinner 1, whose links and types plotc cannot read, so only its commands are checked")
            .with_help("update the game to Yarn Spinner 2 or 3 to have the rest checked");
    }
}

std::vector<Finding> settle(const Project& project, Diagnostics diagnostics) {
    move_to_assets(project, diagnostics);
    std::vector<Finding> findings;
    findings.reserve(diagnostics.size());
    for (Diagnostic& diagnostic : diagnostics) {
        const bool is_lowered = diagnostic.is_only_warning && info_of(diagnostic.rule).severity == Severity::Error;
        const Severity severity = is_lowered ? Severity::Warning : project.config.severity_of(diagnostic.rule);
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
    std::optional<SmallJob> compiling(is_small(sources));
    parse_all(compilation, diagnostics);
    activity.task = "checking names and types";
    ProjectResources resources(compilation.project);
    const std::unique_ptr<FrontEnd> of_yarn =
        compilation.yarn_scripts.empty()
            ? nullptr
            : yarn::make_front_end(compilation.yarn_scripts, compilation.project.yarn_definitions,
                                   compilation.project.host);
    const std::unique_ptr<FrontEnd> of_tests =
        std::ranges::any_of(compilation.project.files.rows(), &ProjectFile::is_test)
            ? playtest::with_tests(of_yarn.get(), compilation.project, compilation.suite)
            : nullptr;
    compilation.story = build_story(sources, compilation.asts, config.entries, resources, diagnostics,
                                    config.source_locale, of_tests ? of_tests.get() : of_yarn.get());
    apply_game_settings(compilation.story, settings_of_game(compilation.project, compilation.story.bundle));
    localise(compilation, holds_error(diagnostics), diagnostics);
    activity.task = "following every path";
    lint_beside(side_job, compilation, diagnostics);
    compiling.reset(); // A small story may take long to verify.
    activity.task = "working";

    const bool is_yarn_1 = compilation.project.host.is_checked && compilation.project.host.has_yarn_1();
    const bool runs_extra = extra.run && !is_yarn_1 && !holds_error(diagnostics) &&
                            std::ranges::none_of(compilation.project.assets, [](const auto& converted) {
                                return holds_error(converted.second.diagnostics);
                            });
    if (runs_extra) {
        extra.run(compilation, diagnostics);
    }
    const bool checked_translations = compilation.project.checks_translations && !holds_error(diagnostics);
    if (runs_extra || !holds_error(diagnostics)) {
        check_string_tables(sources, compilation.yarn_scripts, compilation.project.string_tables, diagnostics);
    }
    append(diagnostics, std::vector(compilation.project.game_findings));
    const auto was_checked = [&](Rule rule) {
        const Phase phase = info_of(rule).phase;
        const bool checked_game =
            compilation.project.host.is_checked && (rule != Rule::GameCommand || compilation.project.has_read_game);
        const bool has_run = phase == Phase::Check || (phase == Phase::Translations && checked_translations) ||
                             (phase == Phase::Game && checked_game) || (phase == extra.phase && runs_extra);
        return has_run && config.severity_of(rule) != Severity::Off &&
               (rule != Rule::SpeakerAlternation || config.alternation != Alternation::Off);
    };
    apply_allow_comments(sources, compilation.asts, was_checked, diagnostics);
    if (is_yarn_1) {
        keep_only_calls(compilation, diagnostics);
    } else {
        // These come last, so that a mistake in a test holds back no check of the story.
        append(diagnostics, std::exchange(compilation.suite.diagnostics, {}));
    }
    compilation.findings = settle(compilation.project, std::move(diagnostics));
    return compilation;
}

} // namespace plotc
