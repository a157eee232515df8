#include "driver/recordings.hpp"

#include "base/unicode.hpp"
#include "plotc/locale.hpp"
#include "strings/wordings.hpp"

#include <fmt/core.h>
#include <unordered_map>

namespace plotc {
namespace {

/// Beyond this, a locale gets one warning with a count.
constexpr std::size_t most_listed_recordings = 20;

template <class Tags> std::optional<bool> voice_tag_among(const Tags& tags) {
    for (const std::string_view tag : tags) {
        if (tag == "voice" || tag == "novoice") {
            return tag == "voice";
        }
    }
    return std::nullopt;
}

std::unordered_map<std::uint32_t, std::optional<bool>> voice_tags_of_speakers(const Compilation& compilation) {
    std::unordered_map<std::uint32_t, std::optional<bool>> tags;
    for (const Ast& ast : compilation.asts) {
        const SourceFile& file = compilation.project.sources[ast.file];
        for (const Declaration& declared : ast.declarations) {
            if (declared.declares == Declares::Npc || declared.declares == Declares::Player) {
                if (const SpeakerId* speaker = compilation.story.names.speakers.find(file.view(declared.name))) {
                    tags.emplace(raw(*speaker), voice_tag_among(split_tags(file.view(declared.tags))));
                }
            }
        }
    }
    return tags;
}

std::string fill_voice_pattern(std::string_view pattern, std::string_view locale, std::string_view speaker,
                               std::string_view id) {
    const std::array<std::pair<std::string_view, std::string_view>, 3> values{
        {{"{locale}", locale}, {"{speaker}", speaker}, {"{id}", id}}};
    std::string path;
    while (!pattern.empty()) {
        const auto value =
            std::ranges::find_if(values, [&](const auto& each) { return pattern.starts_with(each.first); });
        path += value != values.end() ? value->second : pattern.substr(0, 1);
        pattern.remove_prefix(value != values.end() ? value->first.size() : 1);
    }
    return path;
}

/// Whether `path` fits `shape`, in which a `*` stands for any part of one name.
bool fits_shape(std::u32string_view path, std::u32string_view shape) {
    std::size_t at = 0;
    std::size_t star = std::u32string_view::npos;
    std::size_t starred = 0;
    for (std::size_t i = 0; i < path.size();) {
        if (at < shape.size() && shape[at] == '*') {
            star = at++;
            starred = i;
        } else if (at < shape.size() && shape[at] == path[i]) {
            ++at;
            ++i;
        } else if (star != std::u32string_view::npos && path[starred] != '/') {
            at = star + 1;
            i = ++starred;
        } else {
            return false;
        }
    }
    return shape.find_first_not_of('*', at) == std::u32string_view::npos;
}

bool pattern_varies(std::string_view pattern) {
    for (std::size_t i = 0; i < pattern.size(); i += pattern[i] == '\\' ? 2U : 1U) {
        if (pattern[i] == '{') {
            return true;
        }
    }
    return false;
}

class RecordingChecker {
  public:
    RecordingChecker(const Compilation& compilation, const Inventory& inventory, const VoicePattern& voice,
                     Diagnostics& diagnostics)
        : project_(compilation.project), bundle_(compilation.story.bundle), inventory_(inventory), voice_(voice),
          voiced_(voiced_lines(compilation, inventory)), diagnostics_(diagnostics) {
        const std::size_t slash = voice.pattern.rfind('/', voice.pattern.find('{'));
        const std::size_t fixed = slash == std::string::npos ? 0 : slash + 1;
        folder_ = project_.file_system->absolute_path(join_path(project_.root, voice.pattern.substr(0, fixed) + "."));
        pattern_ = voice.pattern.substr(fixed);
    }

    void check() {
        for (const std::size_t index : voiced_) {
            const PlayerString& line = inventory_[index];
            if (const std::string flaw = find_flaw(line, bundle_.texts[line.text].pattern); !flaw.empty()) {
                report_varying(line, "this line is voiced, but " + flaw);
            }
        }
        try {
            find_files();
        } catch (const Failure& failure) {
            report(diagnostics_, Rule::MissingRecording, voice_.span, failure.what()).with_help(failure.help);
            return;
        }
        std::vector<std::string> locales{script_locale(project_.config)};
        for (const ListedLocale& listed : project_.config.locales) {
            if (pattern_.find("{locale}") != std::string::npos && listed.name != locales.front()) {
                locales.push_back(listed.name);
            }
        }
        // A recording of a line that need not be voiced is no orphan.
        for (const std::string& locale : locales) {
            for (const PlayerString& line : inventory_) {
                std::vector<SpokenWording> wordings = wordings_to_record(line, locale);
                wordings.emplace_back(); // A game falls back on the file of the bare id.
                for (const SpokenWording& wording : wordings) {
                    if (const auto file = files_.find(path_of(line, locale, wording.suffix)); file != files_.end()) {
                        file->second = true;
                    }
                }
            }
        }
        for (const std::string& locale : locales) {
            if (locale == script_locale(project_.config) || project_.checks_locale(locale)) {
                report_missing(locale);
                report_orphans(locale);
            }
        }
    }

    const std::vector<std::string>& searched_folders() const { return searched_folders_; }

  private:
    std::string path_of(const PlayerString& line, std::string_view locale, std::string_view suffix) const {
        return to_nfc(recording_path(pattern_, locale, line, suffix));
    }

    /// Why recordings cannot say all that `pattern` does, which is the line's own or a translation. Else empty.
    std::string find_flaw(const PlayerString& line, std::string_view pattern) const {
        if (!line.has_varying_text()) {
            return pattern_varies(pattern) ? "holds a placeholder" : "";
        }
        const auto wordings = list_wordings(bundle_, line, pattern);
        if (!wordings) {
            return fmt::format("has more than {} combinations of parts", max_combinations);
        }
        return std::ranges::any_of(*wordings, &SpokenWording::has_placeholder) ? "holds a placeholder" : "";
    }

    /// One for each file that the line needs. Only those of varying text have words.
    std::vector<SpokenWording> wordings_to_record(const PlayerString& line, std::string_view locale) const {
        std::optional<std::vector<SpokenWording>> wordings;
        if (line.has_varying_text()) {
            LocaleId id = bundle_.find_locale(locale).value_or(none<LocaleId>);
            while (id != none<LocaleId> && bundle_.locales[raw(id)].find(line.text) == nullptr) {
                id = bundle_.fallback_of(bundle_.locales[raw(id)]);
            }
            wordings = list_wordings(bundle_, line,
                                     id == none<LocaleId> ? bundle_.texts[line.text].pattern
                                                          : bundle_.locales[raw(id)].find(line.text)->pattern);
        }
        if (!wordings) {
            return {SpokenWording()};
        }
        if (std::erase_if(*wordings, [](const SpokenWording& each) { return each.suffix.empty(); }) > 0) {
            wordings->emplace_back();
        }
        return std::move(*wordings);
    }

    std::string shown(std::string_view path) const {
        return printable(project_.file_system->shown_path(join_path(folder_, path)));
    }

    static std::u32string loose_name(std::string_view path) {
        return fold_case(path.substr(0, path.size() - file_extension(path).size()));
    }

    void find_files() {
        if (project_.file_system->kind_of(folder_) != FileKind::Folder) {
            return;
        }
        const std::u32string shape = fold_case(fill_voice_pattern(pattern_, "*", "*", "*"));
        const auto could_hold_recordings = [&](const std::string& folder) {
            const std::u32string path = fold_case(relative_path(folder, folder_));
            for (std::size_t end = shape.find('/'); end != std::u32string::npos; end = shape.find('/', end + 1)) {
                if (fits_shape(path, std::u32string_view(shape).substr(0, end))) {
                    return true;
                }
            }
            return false;
        };
        Listing listing;
        project_.file_system->list_files(folder_, could_hold_recordings, listing);
        searched_folders_ = std::move(listing.folders);
        std::ranges::sort(listing.files);
        for (const std::string& file : listing.files) {
            // Unity and Godot keep one of these beside each asset.
            if (file_extension(file) != ".meta" && file_extension(file) != ".import") {
                const std::string path = to_nfc(relative_path(file, folder_));
                files_.emplace(path, false);
                by_loose_name_.emplace(loose_name(path), path);
            }
        }
    }

    void report_varying(const PlayerString& line, std::string message) {
        report(diagnostics_, Rule::VoicedPlaceholder, line.span, std::move(message))
            .with_help("a recording always says the same: reword it, write a line for each case, or tag it `#novoice`");
    }

    struct Gap {
        const PlayerString* line = nullptr;
        SpokenWording wording;
        std::string path;
        std::string misnamed; ///< A file that was surely meant for it.
        std::string cause;
    };

    /// Claims the file, so that it is not reported again as an orphan.
    void find_misnamed(Gap& gap, std::string_view locale) {
        const auto take = [&](const std::string& path, std::string_view cause) {
            if (const auto file = files_.find(path); gap.misnamed.empty() && file != files_.end() && !file->second) {
                file->second = true;
                gap.misnamed = path;
                gap.cause = cause;
            }
        };
        for (auto [each, end] = by_loose_name_.equal_range(loose_name(gap.path)); each != end; ++each) {
            take(each->second, fold_case(each->second) == fold_case(gap.path) ? "differs only in case" : "");
        }
        gap.cause = !gap.misnamed.empty() && gap.cause.empty() ? "has another extension" : gap.cause;
        PlayerString former{.speaker = gap.line->speaker};
        for (const std::string& id : gap.line->former_ids) {
            former.id = id;
            take(path_of(former, locale, gap.wording.suffix), "has its former id");
        }
    }

    void report_gap(const Gap& gap) {
        Diagnostic& found =
            report(diagnostics_, Rule::MissingRecording, gap.line->span,
                   fmt::format("this line has no recording{} at {}",
                               gap.wording.words.empty() ? "" : fmt::format(" of \"{}\"", gap.wording.words),
                               shown(gap.path)));
        if (gap.misnamed.empty()) {
            found.with_help("record it, or tag the line `#novoice`");
        } else {
            found.message += fmt::format("; {} {}", shown(gap.misnamed), gap.cause);
            found.with_help("give that file the name that the game will look for");
        }
    }

    void report_missing(const std::string& locale) {
        std::vector<Gap> misnamed;
        std::vector<Gap> absent;
        std::size_t needed = 0;
        for (const std::size_t index : voiced_) {
            const PlayerString& line = inventory_[index];
            for (const SpokenWording& wording : wordings_to_record(line, locale)) {
                ++needed;
                if (Gap gap{&line, wording, path_of(line, locale, wording.suffix)}; !files_.contains(gap.path)) {
                    find_misnamed(gap, locale);
                    (gap.misnamed.empty() ? absent : misnamed).push_back(std::move(gap));
                }
            }
        }
        const std::string sheet =
            fmt::format("`plotc strings voice --locale {} -o voice.csv` lists every file", locale);
        if (!absent.empty() && absent.size() == needed) {
            report(diagnostics_, Rule::MissingRecording, voice_.span,
                   fmt::format("nothing is recorded for `{}`: {} missing, starting with {}", locale,
                               count_of(absent.size(), "recording"), shown(absent.front().path)))
                .with_help(sheet + "; if only one language is voiced, write it in place of `{locale}`");
            return;
        }
        if (absent.size() > most_listed_recordings) {
            report(diagnostics_, Rule::MissingRecording, voice_.span,
                   fmt::format("{} of {} recordings for `{}` are missing, starting with {}", absent.size(), needed,
                               locale, shown(absent.front().path)))
                .with_note(absent.front().line->span, "that is this line's")
                .with_help(sheet);
            absent.clear();
        }
        if (misnamed.size() > most_listed_recordings) {
            const Gap& first = misnamed.front();
            report(diagnostics_, Rule::MissingRecording, voice_.span,
                   fmt::format("{} recordings for `{}` are misnamed: in place of {}, {} {}", misnamed.size(), locale,
                               shown(first.path), shown(first.misnamed), first.cause))
                .with_help("rename them, or mend the pattern");
            misnamed.clear();
        }
        append(absent, std::move(misnamed));
        std::ranges::for_each(absent, [&](const Gap& gap) { report_gap(gap); });
        report_varying_translations(locale);
    }

    void report_varying_translations(const std::string& name) {
        const auto locale = std::ranges::find(bundle_.locales, name, &Locale::name);
        if (locale == bundle_.locales.end()) {
            return;
        }
        for (const std::size_t index : voiced_) {
            const PlayerString& line = inventory_[index];
            const Translation* found = locale->find(line.text);
            const std::string flaw = found != nullptr ? find_flaw(line, found->pattern) : "";
            if (!flaw.empty() && find_flaw(line, bundle_.texts[line.text].pattern).empty()) {
                report_varying(line, fmt::format("this line is voiced, but its `{}` translation {}", name, flaw));
            }
        }
    }

    void report_orphans(const std::string& locale) {
        const std::u32string shape = fold_case(fill_voice_pattern(pattern_, locale, "*", "*"));
        std::vector<std::string> orphans;
        for (auto& [path, is_claimed] : files_) {
            if (!is_claimed && fits_shape(fold_case(path), shape)) {
                is_claimed = true;
                orphans.push_back(shown(path));
            }
        }
        const std::string help = "if its line was reworded or given another id, rename the file; otherwise delete it";
        if (orphans.size() > most_listed_recordings) {
            report(diagnostics_, Rule::OrphanedRecording, voice_.span,
                   fmt::format("{} recordings for `{}` belong to no line: {}", orphans.size(), locale,
                               list_names(orphans)))
                .with_help(help);
            return;
        }
        for (const std::string& path : orphans) {
            report(diagnostics_, Rule::OrphanedRecording, voice_.span,
                   fmt::format("the recording {} belongs to no line", path))
                .with_help(help);
        }
    }

    const Project& project_;
    const Bundle& bundle_;
    const Inventory& inventory_;
    const VoicePattern& voice_;
    std::vector<std::size_t> voiced_;
    Diagnostics& diagnostics_;
    std::string folder_;  ///< The part of the pattern that is the same for every recording, made absolute.
    std::string pattern_; ///< The rest. The paths below are relative to `folder_`.
    std::map<std::string, bool> files_; ///< And whether each is accounted for.
    std::multimap<std::u32string, std::string> by_loose_name_;
    std::vector<std::string> searched_folders_;
};

} // namespace

std::string script_locale(const Config& config) { return config.source_locale.empty() ? "en" : config.source_locale; }

std::vector<std::size_t> voiced_lines(const Compilation& compilation, const Inventory& inventory) {
    const Bundle& bundle = compilation.story.bundle;
    auto of_speakers = voice_tags_of_speakers(compilation);
    std::vector<bool> is_voiced(bundle.texts.size());
    for (const Node& node : bundle.nodes) {
        const std::optional<bool> of_node = voice_tag_among(node.tags);
        for (const StepId id : node.steps) {
            const Step& step = bundle.steps[id];
            if ((step.action == Action::Line || step.action == Action::Option) && step.text != none<TextId>) {
                const std::optional<bool> own = step.annotation == none<AnnotationId>
                                                    ? std::nullopt
                                                    : voice_tag_among(bundle.annotations[step.annotation].tags);
                is_voiced[raw(step.text)] = own.value_or(
                    of_node.value_or(of_speakers[step.subject].value_or(step.speaker() != none<SpeakerId>)));
            }
        }
    }
    std::vector<std::size_t> lines;
    for (std::size_t i = 0; i < inventory.size(); ++i) {
        if (is_voiced[raw(inventory[i].text)]) {
            lines.push_back(i);
        }
    }
    return lines;
}

std::string recording_path(std::string_view pattern, std::string_view locale, const PlayerString& line,
                           std::string_view suffix) {
    // A speaker may be called `???`, and a file on Windows may not.
    std::string speaker = line.speaker.empty() ? "Narrator" : line.speaker;
    std::ranges::replace_if(
        speaker, [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos; }, '_');
    return fill_voice_pattern(pattern, locale, speaker, line.id + std::string(suffix));
}

std::vector<std::string> check_recordings(const Compilation& compilation, const Inventory& inventory,
                                          Diagnostics& diagnostics) {
    const std::optional<VoicePattern>& voice = compilation.project.config.voice;
    if (!voice) {
        return {};
    }
    RecordingChecker checker(compilation, inventory, *voice, diagnostics);
    checker.check();
    return checker.searched_folders();
}

} // namespace plotc
