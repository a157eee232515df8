#include "base/unicode.hpp"
#include "driver/recordings.hpp"
#include "files.hpp"
#include "output.hpp"
#include "plotc/locale.hpp"
#include "strings.hpp"
#include "strings/merge.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct ExportTarget {
    std::string path;
    std::string locale;
    bool is_listed = true;
};

std::vector<ExportTarget> export_targets(const StringsOptions& options, const Project& project) {
    std::vector<ExportTarget> targets;
    for (const ListedLocale& listed : project.config.locales) {
        const std::string path = project.path_of(listed);
        if (options.output ? files().real_path(path) == files().real_path(files().absolute_path(*options.output))
                           : options.locale.value_or(listed.name) == listed.name) {
            targets.push_back({files().shown_path(path), listed.name});
        }
    }
    if (!targets.empty() && options.locale && targets.front().locale != *options.locale) {
        throw Failure(fmt::format("plotc.toml lists {} for `{}`, not `{}`", targets.front().path,
                                  targets.front().locale, *options.locale),
                      "keep each language in a file of its own");
    }
    if (targets.empty() && options.locale && options.output) {
        targets.push_back({*options.output, *options.locale, false});
    }
    if (targets.empty()) {
        throw Failure(options.output ? "`strings export` needs the file's language"
                                     : fmt::format("plotc.toml lists no file for {}",
                                                   options.locale ? "`" + *options.locale + "`" : "any locale"),
                      fmt::format("name both, as in `--locale {0} -o loc/{0}.po`", options.locale.value_or("ru")));
    }
    return targets;
}

/// Editors turn `ru` into `ru_RU` unasked, and `zh-Hans` into `zh_CN`; where plotc.toml lists the file, it knows
/// better.
bool is_file_for(const ExportTarget& target, std::string_view stated) {
    const std::vector<std::string> fallbacks = locale_fallbacks(stated);
    return !is_locale_name(stated) ||
           std::ranges::count(fallbacks, target.is_listed ? locale_fallbacks(target.locale).back() : target.locale) > 0;
}

std::string summarise_export(std::span<const MergedEntry> merged, std::span<const CatalogEntry> old) {
    std::size_t strings = 0;
    std::size_t untranslated = 0;
    std::size_t to_review = 0;
    std::size_t noted = 0;
    for (const MergedEntry& entry : merged) {
        if (entry.string != nullptr) {
            ++strings;
            untranslated += !entry.from || old[*entry.from].translation.empty() ? 1U : 0U;
            noted += entry.new_note.empty() ? 0U : 1U;
            to_review += entry.needs_review ? 1U : 0U;
        }
    }
    return fmt::format("{}: {} translated, {} to review, {} to translate; {} obsolete{}", count_of(strings, "string"),
                       strings - untranslated - to_review, to_review, untranslated, merged.size() - strings,
                       noted > 0 ? fmt::format("; {} kept in notes", count_of(noted, "replaced source")) : "");
}

struct PlannedExport {
    ExportTarget target;
    std::string summary;
};

PlannedExport plan_export(const ExportTarget& target, const StoryStrings& story) {
    if (!catalog_format(target.path)) {
        throw Failure(fmt::format("translations cannot be written to `{}`", target.path),
                      "end the name in .po, .xlf, .csv or .tsv; spreadsheets open the last two");
    }
    refuse_source_name(files(), target.path, "translations", "loc/ru.po");
    const FileKind kind = files().kind_of(target.path);
    const bool exists = kind == FileKind::File || kind == FileKind::Folder;
    std::optional<std::string> before = exists ? files().read(target.path, max_file_bytes).bytes : std::nullopt;
    Sources sources;
    const FileId id = sources.add(decode_catalog(target.path, exists ? before : ""));
    Diagnostics diagnostics;
    const std::unique_ptr<CatalogFile> file = open_catalog(sources[id], id, diagnostics);
    if (!file->catalog.is_whole) {
        print_refusals(sources, std::move(diagnostics));
        throw Failure(fmt::format("{} cannot be read wholly, so nothing was written", target.path),
                      "mend it, or export to another file");
    }
    if (!is_file_for(target, file->catalog.locale)) {
        throw Failure(fmt::format("{} is for `{}`, not `{}`, so nothing was written", target.path, file->catalog.locale,
                                  target.locale),
                      "export to another file or, if the language that it states is wrong, mend that");
    }
    const std::vector<MergedEntry> merged = merge_entries(story.exported, file->catalog.entries);
    const ExportHeading heading{script_locale(story.compilation.project.config), target.locale};
    writer().add_rewrite(target.path, std::move(before), file->rewrite(merged, heading));
    return {target, summarise_export(merged, file->catalog.entries)};
}

} // namespace

void export_strings(const StringsOptions& options, const StoryStrings& story) {
    const Project& project = story.compilation.project;
    std::vector<PlannedExport> plans;
    for (const ExportTarget& target : export_targets(options, project)) {
        plans.push_back(plan_export(target, story));
    }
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

} // namespace plotc::cli
