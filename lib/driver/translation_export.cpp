#include "driver/translation_export.hpp"

#include "driver/outputs.hpp"
#include "driver/recordings.hpp"
#include "plotc/locale.hpp"
#include "strings/merge.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::vector<ExportTarget> export_targets(const Project& project, const ExportWishes& wishes) {
    const FileSystem& files = *project.file_system;
    std::vector<ExportTarget> targets;
    for (const ListedLocale& listed : project.config.locales) {
        const std::string path = project.path_of(listed);
        if (wishes.output ? files.real_path(path) == files.real_path(files.absolute_path(*wishes.output))
                          : wishes.locale.value_or(listed.name) == listed.name) {
            targets.push_back({files.shown_path(path), listed.name});
        }
    }
    if (!targets.empty() && wishes.locale && targets.front().locale != *wishes.locale) {
        throw Failure(fmt::format("plotc.toml lists {} for `{}`, not `{}`", targets.front().path,
                                  targets.front().locale, *wishes.locale),
                      "keep each language in a file of its own");
    }
    if (targets.empty() && wishes.locale && wishes.output) {
        targets.push_back({*wishes.output, *wishes.locale, false});
    }
    if (targets.empty()) {
        throw Failure(wishes.output ? "`strings export` needs the file's language"
                                    : fmt::format("plotc.toml lists no file for {}",
                                                  wishes.locale ? "`" + *wishes.locale + "`" : "any locale"),
                      fmt::format("name both, as in `--locale {0} -o loc/{0}.po`", wishes.locale.value_or("ru")));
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

PlannedExport plan_export(FileWriter& writer, const ExportTarget& target, const Project& project,
                          std::span<const ExportedString> strings) {
    const FileSystem& files = writer.view();
    if (!catalog_format(target.path)) {
        throw Failure(fmt::format("translations cannot be written to `{}`", target.path),
                      "end the name in .po, .xlf, .csv or .tsv; spreadsheets open the last two");
    }
    refuse_source_name(files, target.path, "translations", "loc/ru.po");
    const FileKind kind = files.kind_of(target.path);
    const bool exists = kind == FileKind::File || kind == FileKind::Folder;
    Sources sources;
    const FileId id =
        sources.add(decode_catalog(target.path, exists ? files.read(target.path, max_file_bytes).bytes : ""));
    Diagnostics diagnostics;
    std::unique_ptr<CatalogFile> file = open_catalog(sources[id], id, diagnostics);
    if (!file->catalog.is_whole) {
        throw FailureWithFindings(Failure(fmt::format("{} cannot be read wholly, so nothing was written", target.path),
                                          "mend it, or export to another file"),
                                  sources, std::move(diagnostics));
    }
    if (!is_file_for(target, file->catalog.locale)) {
        throw Failure(fmt::format("{} is for `{}`, not `{}`, so nothing was written", target.path, file->catalog.locale,
                                  target.locale),
                      "export to another file or, if the language that it states is wrong, mend that");
    }
    const std::vector<MergedEntry> merged = merge_entries(strings, file->catalog.entries);
    std::string after = file->rewrite(merged, {script_locale(project.config), target.locale});
    PlannedExport plan{target, summarise_export(merged, file->catalog.entries)};
    file.reset();
    // A file that was read wholly is encoded to the bytes that it had, so no second copy of those is kept meanwhile.
    std::string before = sources[id].encoding == Encoding::Utf8 ? std::move(sources[id].text)
                                                                : encode_source(sources[id].text, sources[id].encoding);
    writer.add_rewrite(target.path, exists ? std::optional(std::move(before)) : std::nullopt, std::move(after));
    return plan;
}

} // namespace

std::vector<PlannedExport> stage_exports(FileWriter& writer, const Project& project,
                                         std::span<const ExportedString> strings, const ExportWishes& wishes) {
    std::vector<PlannedExport> plans;
    for (const ExportTarget& target : export_targets(project, wishes)) {
        plans.push_back(plan_export(writer, target, project, strings));
    }
    return plans;
}

} // namespace plotc
