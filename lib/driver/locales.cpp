#include "driver/locales.hpp"

#include "driver/recordings.hpp"
#include "plotc/locale.hpp"
#include "strings/extra_values.hpp"
#include "strings/matching.hpp"
#include "system/activity.hpp"
#include "system/parallel.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// Tools spell regions in their own ways, and still use some old codes.
bool are_different_languages(std::string_view one, std::string_view other) {
    const auto language = [](std::string_view locale) {
        static const std::map<std::string, std::string> twins{
            {"no", "nb"}, {"iw", "he"}, {"in", "id"}, {"tl", "fil"}, {"ji", "yi"}};
        const std::string code = locale_fallbacks(locale).back();
        return twins.contains(code) ? twins.at(code) : code;
    };
    return is_locale_name(one) && is_known_language(one) && is_known_language(other) &&
           language(one) != language(other);
}

struct LocaleResult {
    Translations translations;
    bool is_whole = false;
    Diagnostics of_file;
    Diagnostics of_entries;
};

class Localiser {
  public:
    Localiser(Compilation& compilation, const Inventory& inventory)
        : compilation_(compilation), project_(compilation.project), story_(compilation.story), inventory_(inventory),
          results_(project_.locales.size()) {}

    void run(bool story_has_errors, Diagnostics& diagnostics) {
        parallel_for(results_.size(), [&](std::size_t i) { results_[i] = read(project_.locales[i]); });
        for (std::size_t i = 0; i < results_.size(); ++i) {
            add_to_story(project_.locales[i].listed.name, results_[i].translations);
            compilation_.progress.push_back(count_progress(i));
            if (project_.checks_locale(project_.locales[i].listed.name)) {
                append(diagnostics, std::move(results_[i].of_file));
                // A line that cannot be read would seem to be gone, or changed.
                append(diagnostics, story_has_errors ? Diagnostics() : std::move(results_[i].of_entries));
            }
        }
    }

  private:
    LocaleResult read(const LocaleFile& locale) const {
        LocaleResult result;
        Catalog catalog;
        if (locale.failure) {
            report(result.of_file, Rule::TranslationFile, locale.listed.span, locale.failure->what())
                .with_help(locale.failure->help);
        } else {
            catalog = read_catalog(project_.sources[locale.file], locale.file, result.of_file);
            result.is_whole = catalog.is_whole;
        }
        if (are_different_languages(catalog.locale, locale.listed.name)) {
            report(result.of_file, Rule::TranslationFile, catalog.locale_span,
                   fmt::format("this file is for `{}`, but is listed for `{}`", catalog.locale, locale.listed.name))
                .with_note(locale.listed.span, "it is listed here")
                .with_help(
                    "list the right file or, if this is a copy that was translated anew, change its language here");
            catalog.entries.clear();
            result.is_whole = false;
        }
        result.translations = compile_translations(story_, inventory_, catalog, locale.listed.name, result.of_entries);
        return result;
    }

    CodeId code_for(const std::vector<ExtraValue>& values) {
        if (values.empty()) {
            return none<CodeId>;
        }
        Table<CodeId, Instruction>& code = story_.bundle.code;
        const auto [known, is_new] = extras_.try_emplace(values, code.next_id());
        if (is_new) {
            for (const ExtraValue& value : values) {
                const auto* variable = std::get_if<VariableId>(&value);
                code.add(variable != nullptr ? Instruction{Op::Get, raw(*variable), raw(none<InstanceId>)}
                                             : Instruction{Op::Argument, raw(std::get<ParameterId>(value))});
            }
            code.add({Op::Done});
        }
        return known->second;
    }

    void add_to_story(const std::string& name, const Translations& translations) {
        std::string patterns;
        for (const CompiledTranslation& each : translations.compiled) {
            patterns += each.pattern;
        }
        std::string_view kept = story_.bundle.keep(std::move(patterns));
        Locale locale{name};
        for (const CompiledTranslation& each : translations.compiled) {
            locale.translations.push_back({each.text, kept.substr(0, each.pattern.size()), code_for(each.extra)});
            kept.remove_prefix(each.pattern.size());
        }
        story_.bundle.locales.push_back(std::move(locale));
        for (const ExtraValue value : translations.used) {
            story_.names.maybe_used.add(name_of(story_.bundle, value));
        }
    }

    LocaleProgress count_progress(std::size_t index) {
        const LocaleFile& locale = project_.locales[index];
        const std::vector<std::string> fallbacks = locale_fallbacks(locale.listed.name);
        const bool has_source = std::ranges::count(fallbacks, project_.config.source_locale) > 0;
        std::vector<const LocaleResult*> parents;
        for (std::size_t i = 0; i < results_.size(); ++i) {
            if (i != index && std::ranges::count(fallbacks, project_.locales[i].listed.name) > 0) {
                parents.push_back(&results_[i]);
            }
        }
        LocaleProgress progress{locale.listed.name, project_.file_system->shown_path(project_.path_of(locale.listed))};
        const PlayerString* first_missing = nullptr;
        for (std::size_t i = 0; i < inventory_.size(); ++i) {
            const Standing standing = results_[index].translations.standings[i];
            const auto has_it = [&](const LocaleResult* parent) {
                return parent->translations.standings[i] == Standing::Translated;
            };
            if (standing == Standing::Translated) {
                ++progress.translated;
            } else if (standing == Standing::Missing && (has_source || std::ranges::any_of(parents, has_it))) {
                ++progress.inherited;
            } else {
                ++(standing == Standing::Stale ? progress.stale
                                               : (standing == Standing::Faulty ? progress.faulty : progress.missing));
                progress.words_left += count_words(story_.bundle.texts[inventory_[i].text].pattern);
                first_missing =
                    first_missing == nullptr && standing == Standing::Missing ? &inventory_[i] : first_missing;
            }
        }
        if (first_missing != nullptr && results_[index].is_whole &&
            std::ranges::all_of(parents, &LocaleResult::is_whole)) {
            report(results_[index].of_entries, Rule::MissingTranslation, {locale.file, {}},
                   fmt::format("`{}` has no translation for {} of {}", locale.listed.name, progress.missing,
                               count_of(inventory_.size(), "string")))
                .with_note(first_missing->span, "this is the first")
                .with_help(fmt::format("`plotc strings export --locale {} -o {}` adds any that the file lacks, for "
                                       "its translator to fill in",
                                       locale.listed.name, progress.file));
        }
        return progress;
    }

    Compilation& compilation_;
    const Project& project_;
    Story& story_;
    const Inventory& inventory_;
    std::vector<LocaleResult> results_;
    std::map<std::vector<ExtraValue>, CodeId> extras_;
};

} // namespace

void localise(Compilation& compilation, bool story_has_errors, Diagnostics& diagnostics) {
    const Project& project = compilation.project;
    const bool checks_recordings = project.checks_translations && project.config.voice && !story_has_errors;
    if (project.locales.empty() && !checks_recordings) {
        return;
    }
    activity.task = "reading translations";
    const Inventory inventory = take_inventory(compilation.story, project.sources);
    Localiser(compilation, inventory).run(story_has_errors, diagnostics);
    if (checks_recordings) {
        append(compilation.project.searched.folders, check_recordings(compilation, inventory, diagnostics));
    }
}

} // namespace plotc
