#include "driver/voice_rows.hpp"

#include "base/unicode.hpp"
#include "driver/recordings.hpp"
#include "plotc/locale.hpp"
#include "strings/message.hpp"
#include "strings/story_order.hpp"
#include "strings/translation.hpp"
#include "strings/wordings.hpp"

#include <fmt/core.h>
#include <unordered_map>

namespace plotc {
namespace {

constexpr std::string_view placeholder_warning = "holds a placeholder";

struct SpokenText {
    std::string words;
    std::string warning;
    std::optional<std::string> pattern; ///< Unless it is missing or has a mistake.
};

using EntriesById = std::unordered_map<std::string, CatalogEntry>;

EntriesById read_translations(const Project& project, const LocaleFile& locale) {
    if (locale.failure) {
        throw Failure(locale.failure->what(), locale.failure->help);
    }
    Diagnostics diagnostics;
    Catalog catalog = read_catalog(project.sources[locale.file], locale.file, diagnostics);
    if (!catalog.is_whole) {
        throw FailureWithFindings(
            Failure(fmt::format("{} cannot be read wholly, so nothing was written", project.sources[locale.file].path)),
            project.sources, std::move(diagnostics));
    }
    EntriesById entries;
    for (CatalogEntry& entry : catalog.entries) {
        if (!entry.is_obsolete && !entry.translation.empty()) {
            std::string id = entry.id;
            entries.emplace(std::move(id), std::move(entry));
        }
    }
    return entries;
}

/// The files of `locale` and of those that it falls back to; none if it is the scripts' own.
std::vector<EntriesById> translations_for(const Project& project, const std::string& locale) {
    std::vector<EntriesById> found;
    std::vector<std::string> known{script_locale(project.config)};
    for (const std::string& name : locale_fallbacks(locale)) {
        for (const LocaleFile& file : project.locales) {
            if (file.listed.name == name) {
                found.push_back(read_translations(project, file));
            }
        }
    }
    if (found.empty() && std::ranges::count(locale_fallbacks(locale), known.front()) == 0) {
        std::ranges::transform(project.config.locales, std::back_inserter(known), &ListedLocale::name);
        throw Failure(fmt::format("plotc.toml lists no file for `{}`", locale), "the story is in " + list_names(known));
    }
    return found;
}

/// An actor reads `it's`, not ICU's `it''s`.
SpokenText as_spoken(const std::string& message) {
    const std::variant<Message, MessageMistake> parsed = parse_message(message);
    const Message* parts = std::get_if<Message>(&parsed);
    if (parts == nullptr) {
        return {message, ""};
    }
    std::string words;
    for (const MessagePart& part : *parts) {
        if (part.is != MessagePart::Is::Words) {
            return {message, std::string(placeholder_warning)};
        }
        words += part.text;
    }
    return {words, ""};
}

std::optional<std::string> translated_pattern(const Story& story, const PlayerString& line, const CatalogEntry& entry,
                                              std::string_view locale) {
    std::vector<ExtraValue> used;
    Diagnostics left_to_check;
    const std::optional<CompiledTranslation> compiled =
        compile_translation(story, line, entry, locale, used, left_to_check);
    return compiled ? std::optional(compiled->pattern) : std::nullopt;
}

SpokenText spoken_text(const Story& story, const PlayerString& line, std::span<const EntriesById> translations,
                       std::string_view locale) {
    if (translations.empty()) {
        SpokenText spoken = as_spoken(line.message);
        spoken.pattern = story.bundle.texts[line.text].pattern;
        return spoken;
    }
    std::vector<std::string> ids{line.id};
    ids.insert(ids.end(), line.former_ids.begin(), line.former_ids.end());
    for (const EntriesById& entries : translations) {
        for (const std::string& id : ids) {
            if (const auto found = entries.find(id); found != entries.end()) {
                const CatalogEntry& entry = found->second;
                SpokenText spoken = as_spoken(entry.translation);
                spoken.pattern = translated_pattern(story, line, entry, locale);
                if (entry.needs_review || entry.has_other_source(line.message)) {
                    spoken.warning = "translation needs review";
                } else if (!spoken.pattern) {
                    spoken.warning = "translation has a mistake";
                }
                return spoken;
            }
        }
    }
    return {"", "not translated"};
}

std::optional<std::vector<SpokenWording>> wordings_of(const Bundle& bundle, const PlayerString& line,
                                                      const SpokenText& spoken) {
    return line.has_varying_text() && spoken.pattern ? list_wordings(bundle, line, *spoken.pattern) : std::nullopt;
}

std::string cue_words(const Bundle& bundle, const PlayerString& line, const SpokenText& spoken) {
    constexpr std::size_t most_quoted = 3;
    const std::vector<SpokenWording> wordings =
        wordings_of(bundle, line, spoken).value_or(std::vector<SpokenWording>());
    if (wordings.empty()) {
        return spoken.words.empty() ? line.message : spoken.words;
    }
    std::string words = wordings.front().words;
    for (std::size_t i = 1; i < std::min(wordings.size(), most_quoted); ++i) {
        words.append(" / ").append(wordings[i].words);
    }
    return wordings.size() > most_quoted ? words + " / ..." : words;
}

/// `row` is for the whole line.
VoiceRow row_for_wording(VoiceRow row, std::span<const SpokenWording> wordings, std::size_t index) {
    const SpokenWording& wording = wordings[index];
    row.text = wording.words;
    row.source = wording.source;
    if (row.warning == placeholder_warning && !wording.has_placeholder) {
        row.warning.clear();
    }
    if (wordings.size() > 1) {
        row.comment += fmt::format("{}Wording {} of {}.", row.comment.empty() ? "" : "\n", index + 1, wordings.size());
    }
    return row;
}

std::vector<std::string> chosen_speakers(std::span<const std::string> wanted, const Bundle& bundle) {
    std::vector<std::string> known;
    for (const Speaker& speaker : bundle.speakers) {
        known.push_back(speaker.name);
    }
    std::vector<std::string> chosen;
    for (const std::string& given : wanted) {
        if (std::ranges::count(known, chosen.emplace_back(normal_name(printable(given)))) == 0) {
            const std::optional<std::string> nearest = nearest_name(chosen.back(), known);
            throw Failure(fmt::format("no speaker is named `{}`", given),
                          nearest ? did_you_mean(*nearest) : "the speakers are " + list_names(known));
        }
    }
    return chosen;
}

std::vector<std::size_t> voiced_in_story_order(const StoryStrings& story) {
    const Table<FileId, std::size_t> ranks =
        rank_files_by_flow(story.compilation.story, story.compilation.project.files.size());
    std::vector<std::size_t> lines = voiced_lines(story.compilation, story.inventory);
    std::ranges::stable_sort(lines, {}, [&](std::size_t index) { return ranks[story.inventory[index].span.file]; });
    return lines;
}

} // namespace

VoiceSheet make_voice_sheet(const StoryStrings& story, const std::string& locale,
                            std::span<const std::string> wanted_speakers) {
    const Project& project = story.compilation.project;
    const std::vector<std::string> speakers = chosen_speakers(wanted_speakers, story.compilation.story.bundle);
    const std::vector<EntriesById> translations = translations_for(project, locale);

    const Bundle& bundle = story.compilation.story.bundle;
    const std::string paths = project.config.voice ? project.config.voice->pattern : "{id}.wav";

    std::vector<VoiceRow> rows;
    for (const std::size_t index : voiced_in_story_order(story)) {
        const PlayerString& line = story.inventory[index];
        if (!project.files[line.span.file].is_named ||
            (!speakers.empty() && std::ranges::count(speakers, line.speaker) == 0)) {
            continue;
        }
        const SpokenText spoken = spoken_text(story.compilation.story, line, translations, locale);
        VoiceRow row{.id = line.id,
                     .speaker = line.speaker,
                     .direction = line.direction,
                     .text = spoken.words,
                     .comment = line.comment,
                     .file = recording_path(paths, locale, line),
                     .warning = spoken.warning,
                     .location = story.exported[index].location,
                     .source = as_spoken(line.message).words};
        if (line.previous) {
            const PlayerString& before = story.inventory[*line.previous];
            const SpokenText cue = spoken_text(story.compilation.story, before, translations, locale);
            row.cue = as_cue(before.speaker, cue_words(bundle, before, cue));
        }
        if (const auto wordings = wordings_of(bundle, line, spoken)) {
            for (std::size_t i = 0; i < wordings->size(); ++i) {
                rows.push_back(row_for_wording(row, *wordings, i));
                rows.back().file = recording_path(paths, locale, line, (*wordings)[i].suffix);
            }
            continue;
        }
        if (line.has_varying_text() && spoken.pattern) {
            row.warning = fmt::format("has more than {} combinations of parts", max_combinations);
        }
        rows.push_back(std::move(row));
    }
    return {std::move(rows), !translations.empty()};
}

} // namespace plotc
