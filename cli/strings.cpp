#include "strings.hpp"

#include "output.hpp"
#include "plotc/locale.hpp"
#include "project/assets.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

std::vector<ExportedString> describe_strings(const Project& project, const Inventory& inventory) {
    std::vector<Span> spans;
    for (const PlayerString& string : inventory) {
        spans.push_back(written_span(project, string.span));
    }
    const std::vector<Location> locations = locate(project.sources, spans);
    // Relative to the project, so that the file is the same from whichever folder it is written.
    std::vector<std::string> paths;
    for (const ProjectFile& file : project.files) {
        paths.push_back(relative_path(file.path, project.root));
    }
    std::vector<ExportedString> strings;
    strings.reserve(inventory.size());
    for (const PlayerString& string : inventory) {
        const std::size_t i = strings.size();
        const PlayerString* before = string.previous ? &inventory[*string.previous] : nullptr;
        strings.push_back({.id = string.id,
                           .source = string.message,
                           .kind = std::string(name_of(string.kind)),
                           .speaker = string.speaker,
                           .direction = string.direction,
                           .location = fmt::format("{}:{}", paths[raw(spans[i].file)], locations[i].line),
                           .line_before = before != nullptr ? as_cue(before->speaker, before->message) : "",
                           .comment = string.comment,
                           .former_ids = string.former_ids});
    }
    return strings;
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

Status run_strings(StringsOptions& options) {
    check_strings_usage(options);
    Compilation& compilation = keep_until_exit(compile(open(options.project.request())));
    if (compilation.has_errors()) {
        std::erase_if(compilation.findings, [](const Finding& found) { return found.severity != Severity::Error; });
        print(format_pretty(compilation.findings, output_paint()));
        log_info("nothing is written until these errors are mended, since mending them may change ids");
        return Status::Findings;
    }
    StoryStrings story{compilation, take_inventory(compilation.story, compilation.project.sources)};
    story.exported = describe_strings(compilation.project, story.inventory);
    const bool is_voice = options.action == "voice";
    is_voice ? export_voice_sheet(options, story) : export_strings(options, story);
    if (const auto derived = std::ranges::count_if(story.inventory, &PlayerString::has_derived_id); derived > 0) {
        log_warning(fmt::format("{} would get a new id if reworded or moved; `plotc tag` writes ids into the scripts, "
                                "so that {} stay with their lines",
                                count_of(static_cast<std::size_t>(derived), "string"),
                                is_voice ? "recordings" : "translations"));
    }
    return Status::Clean;
}

} // namespace

std::string as_cue(std::string_view speaker, std::string_view words) {
    return speaker.empty() ? std::string(words) : fmt::format("{}: {}", speaker, words);
}

void print_refusals(const Sources& sources, Diagnostics diagnostics) {
    print(format_pretty(as_errors(sources, std::move(diagnostics)), output_paint()));
    flush_output();
}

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
