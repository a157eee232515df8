#include "base/unicode.hpp"
#include "driver/recordings.hpp"
#include "driver/translation_export.hpp"
#include "driver/voice_rows.hpp"
#include "files.hpp"
#include "output.hpp"
#include "plotc/locale.hpp"
#include "project/locale_files.hpp"
#include "project_options.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct StringsOptions {
    std::string action;
    ProjectOptions project;
    std::optional<std::string> locale;
    std::optional<std::string> output;
    std::vector<std::string> speakers;
};

void export_strings(const StringsOptions& options, const Project& project, std::span<const ExportedString> strings) {
    const std::vector<PlannedExport> plans =
        stage_exports(writer(), project, strings, {options.locale, options.output});
    const Written written = commit_files();
    for (const auto& [target, summary] : plans) {
        const bool has_changed = written.changed.contains(target.path);
        print(fmt::format("{}: {}{}\n", printable(target.path), summary, has_changed ? "" : " (unchanged)"));
        flush_output();
        if (!is_known_language(target.locale)) {
            log_warning(fmt::format("plotc knows no language `{}`, and so none of its plural forms", target.locale));
        }
        if (std::ranges::count(project.config.locales, target.locale, &ListedLocale::name) == 0) {
            log_info(fmt::format("to check and build it, add `{} = \"{}\"` under [locales] in plotc.toml",
                                 target.locale, relative_path(files().absolute_path(target.path), project.root)));
        }
    }
}

void export_voice_sheet(const StringsOptions& options, const StoryStrings& story) {
    const std::string path = options.output.value_or("");
    const auto [rows, is_translation] = make_voice_sheet(
        story, options.locale.value_or(script_locale(story.compilation.project.config)), options.speakers);
    const char separator = catalog_format(path) == CatalogFormat::Tsv ? '\t' : ',';
    write_output(path, write_voice_sheet(rows, separator, is_translation), voice_sheet_output());
    const auto unready = std::ranges::count_if(rows, [](const VoiceRow& row) { return !row.warning.empty(); });
    print(fmt::format("{}: {} to record{}\n", printable(path), count_of(rows.size(), "line"),
                      unready > 0 ? fmt::format(", {} with a warning", unready) : ""));
    flush_output();
    if (rows.empty()) {
        log_warning("no line here is voiced; narration is only if it, or its node, has the tag `#voice`");
    }
}

void check_strings_usage(StringsOptions& options) {
    if (options.locale && (!is_locale_name(*options.locale) || normal_locale(*options.locale) == pseudo_locale)) {
        throw Failure(fmt::format("--locale cannot be `{}`", *options.locale),
                      "it takes a language's code, such as `ru`, `pt-BR` or `zh-Hant`");
    }
    if (options.locale) {
        options.locale = normal_locale(*options.locale);
    }
    const std::optional<CatalogFormat> format = catalog_format(options.output.value_or(""));
    if (options.action == "voice" && format != CatalogFormat::Csv && format != CatalogFormat::Tsv) {
        throw Failure(options.output ? fmt::format("a recording sheet cannot be written to `{}`", *options.output)
                                     : "`strings voice` needs a file to write",
                      "name a .csv or .tsv file, as in `-o voice.csv`");
    }
    if (options.action == "export" && !options.speakers.empty()) {
        throw Failure("--speaker is only for `strings voice`", "a file of translations holds the whole story");
    }
}

/// An export reads the translations by itself, so the compile skips them if it can. It cannot where it finds an error:
/// plotc.toml may make one of an unused variable, and a translation may be all that uses it.
Compilation compile_for_strings(const StringsOptions& options) {
    Request request = options.project.request();
    request.skips_translations = options.action == "export";
    Project project = open(request);
    if (request.skips_translations && !project.config.locales.empty()) {
        if (Compilation alone = compile(project); !alone.has_errors()) {
            return alone;
        }
        open_locales(project);
    }
    return compile(std::move(project));
}

Status run_strings(StringsOptions& options) {
    check_strings_usage(options);
    Compilation& compilation = keep_until_exit(compile_for_strings(options));
    if (compilation.has_errors()) {
        std::erase_if(compilation.findings, [](const Finding& found) { return found.severity != Severity::Error; });
        print(format_pretty(compilation.findings, output_paint()));
        log_info("nothing is written until these errors are mended, since mending them may change ids");
        return Status::Findings;
    }
    StoryStrings story = gather_strings(compilation);
    const auto derived = std::ranges::count_if(story.inventory, &PlayerString::has_derived_id);
    const bool is_voice = options.action == "voice";
    try {
        if (is_voice) {
            export_voice_sheet(options, story);
        } else {
            // The files that are merged can be many times the size of the story, and can use its memory.
            story.inventory = Inventory();
            compilation.story = {};
            compilation.asts.clear();
            export_strings(options, compilation.project, story.exported);
        }
    } catch (const FailureWithFindings& unreadable) {
        print(format_pretty(unreadable.findings, output_paint()));
        flush_output();
        throw;
    }
    if (derived > 0) {
        log_warning(fmt::format("{} would get a new id if reworded or moved; `plotc tag` writes ids into the scripts, "
                                "so that {} stay with their lines",
                                count_of(static_cast<std::size_t>(derived), "string"),
                                is_voice ? "recordings" : "translations"));
    }
    return Status::Clean;
}

} // namespace

Verb strings_verb() {
    const auto options = std::make_shared<StringsOptions>();
    std::vector<Option> described = options->project.describe({
        {"--locale", &options->locale, "LOCALE", "The language of the file, such as ru or pt-BR"},
        {"-o,--output", &options->output, "FILE",
         "A .po, .xlf, .csv or .tsv file; for export, by default the one in plotc.toml"},
        {"--speaker", &options->speakers, "NAME", "For voice: only the lines of this speaker; may be repeated"},
    });
    described.insert(described.begin(), {"ACTION", &options->action, "", "What to write", {"export", "voice"}, true});
    return {"strings",
            "Write the story's text for translators, or a recording sheet for actors",
            {"plotc strings export story --locale ru -o loc/ru.po  Write the file, or bring it up to date.",
             "plotc strings export story  Bring every file under [locales] in plotc.toml up to date.",
             "plotc strings voice story --speaker Mara -o mara.csv  List Mara's lines, with cues and directions."},
            std::move(described),
            [options] { return run_strings(*options); }};
}

} // namespace plotc::cli
