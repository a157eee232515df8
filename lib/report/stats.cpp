#include "report/stats.hpp"

#include "base/unicode.hpp"
#include "report/parts_shape.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

bool is_word_by_itself(char32_t c) {
    return is_letter(c) &&
           ((c >= 0x3005 && c <= 0x30FF) || (c >= 0x31F0 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
            (c >= 0xFF66 && c <= 0xFF9F) || (c >= 0x20000 && c <= 0x3FFFF));
}

/// The length of the `<b>`, `</b>`, `<color=red>` or `[b]` that `text` starts with, or 0. `[a stage direction]` is
/// words.
std::size_t markup_length(std::string_view text) {
    if (text.front() != '<' && text.front() != '[') {
        return 0;
    }
    const std::size_t close = text.substr(0, 256).find(text.front() == '<' ? '>' : ']');
    const std::string_view inside = text.substr(1, close - 1);
    const bool is_tag = close != std::string_view::npos && is_ascii(inside.substr(0, 2)) &&
                        (inside.starts_with('/') || is_letter(first_point(inside).value)) &&
                        (inside.find(' ') == std::string_view::npos || inside.find('=') != std::string_view::npos);
    return is_tag ? close + 1 : 0;
}

/// Adds `pattern` with a digit for each value, every part of varying text, and the `other` form of any other choice.
void add_one_reading(std::string_view pattern, std::size_t depth, std::string& reading) { // NOLINT(misc-no-recursion)
    while (!pattern.empty()) {
        if (pattern.front() != '{') {
            const std::string_view piece = pattern.substr(0, pattern.front() == '\\' ? 2 : 1);
            reading += piece == "#" && depth > 0 ? "0" : piece;
            pattern.remove_prefix(piece.size());
            continue;
        }
        const Placeholder hole = take_placeholder(pattern);
        if (hole.forms.empty() || depth == max_form_depth) {
            reading += '0';
        } else if (shape_of(hole) != PartsShape::None) {
            const std::size_t before = reading.size();
            for (const Placeholder::Form& part : hole.forms) {
                reading += reading.size() > before && !part.body.empty() ? " " : "";
                add_one_reading(part.body, depth + 1, reading);
            }
        } else {
            add_one_reading(std::ranges::find(hole.forms, "other", &Placeholder::Form::key)->body, depth + 1, reading);
        }
    }
}

std::string table_of(std::string_view heading, std::span<const Tally> rows, bool has_nodes, Paint paint) {
    const auto label = [](const Tally& row) {
        return row.name.empty() ? std::string("(no speaker)") : printable(row.name);
    };
    std::size_t width = heading.size();
    for (const Tally& row : rows) {
        width = std::max(width, display_width(label(row)));
    }
    const auto line = [&](const std::string& name, const auto& nodes, const auto& lines, const auto& options,
                          const auto& words) {
        return fmt::format("{}{:{}}{}{:>9}{:>9}{:>10}", name, "", width - display_width(name),
                           has_nodes ? fmt::format("{:>9}", nodes) : "", lines, options, words);
    };
    std::string text = paint(Paint::bold, line(std::string(heading), "nodes", "lines", "options", "words")) + "\n";
    for (const Tally& row : rows) {
        text += line(label(row), row.nodes, row.lines, row.options, row.words) + "\n";
    }
    return text;
}

std::string progress_table(std::span<const LocaleProgress> locales, Paint paint) {
    std::size_t width = std::string_view("locale").size();
    for (const LocaleProgress& locale : locales) {
        width = std::max(width, locale.name.size());
    }
    const auto line = [&](const auto& name, const auto&... counts) {
        return fmt::format("{:{}}", name, width) + (fmt::format("{:>12}", counts) + ...);
    };
    std::string text = paint(Paint::bold, line("locale", "done", "translated", "inherited", "stale", "faulty",
                                               "missing", "words left")) +
                       "\n";
    for (const LocaleProgress& row : locales) {
        text += line(row.name, fmt::format("{}%", row.percent()), row.translated, row.inherited, row.stale, row.faulty,
                     row.missing, row.words_left) +
                "\n";
    }
    return text;
}

void add_progress(JsonWriter& json, const LocaleProgress& locale) {
    json.begin_object().key("locale").string(locale.name).key("file").string(locale.file);
    for (const auto& [key, count] : {std::pair("strings", locale.strings()),
                                     {"translated", locale.translated},
                                     {"inherited", locale.inherited},
                                     {"stale", locale.stale},
                                     {"faulty", locale.faulty},
                                     {"missing", locale.missing},
                                     {"words_left", locale.words_left},
                                     {"percent", locale.percent()}}) {
        json.key(key).number(static_cast<std::int64_t>(count));
    }
    json.end();
}

} // namespace

std::size_t count_words(std::string_view pattern) {
    std::string reading;
    if (has_forms(pattern)) {
        try {
            add_one_reading(pattern, 0, reading);
        } catch (const Fault&) { // the story has an error there, and the words before it count
        }
        pattern = reading;
    }
    std::size_t words = 0;
    bool is_in_word = false;
    while (!pattern.empty()) {
        const CodePoint point = first_point(pattern);
        const char32_t c = point.value;
        const std::size_t markup = markup_length(pattern);
        if (is_word_by_itself(c)) {
            ++words;
            is_in_word = false;
        } else if (is_name_part(c)) {
            words += std::exchange(is_in_word, true) ? 0U : 1U;
        } else if (is_any_space(c) || c == '\n' || c == U'—' || c == U'…' || (c >= 0x3001 && c <= 0x301F) ||
                   (c >= 0xFF01 && c <= 0xFF65)) {
            is_in_word = false;
        }
        pattern.remove_prefix(markup > 0 ? markup : point.size);
    }
    return words;
}

Stats gather_stats(const Story& story, const Sources& sources, const std::function<bool(FileId)>& is_counted) {
    const Bundle& bundle = story.bundle;
    Table<FileId, Tally> files(sources.size());
    std::vector<Tally> speakers(bundle.speakers.size() + 1);
    Stats stats{{"total"}};
    for (const NodeId node : bundle.nodes.ids()) {
        const FileId file = story.declared_at(node).file;
        if (!is_counted(file)) {
            continue;
        }
        // The hub of a Yarn node group is not written anywhere.
        const bool is_hub =
            story.nodes.contains(following(node)) && story.declared_at(following(node)) == story.declared_at(node);
        files[file].nodes += is_hub ? 0 : 1;
        stats.total.nodes += is_hub ? 0 : 1;
        for (const StepId id : bundle.nodes[node].steps) {
            // An option made of another node's line is counted there as a line, with its words.
            const Step& step = bundle.steps[id];
            const std::size_t words = step.text == none<TextId> ? 0 : count_words(bundle.texts[step.text].pattern);
            const bool has_speaker = step.text != none<TextId> && step.speaker() != none<SpeakerId>;
            for (Tally* tally :
                 {&stats.total, &files[file], has_speaker ? &speakers[step.subject] : &speakers.back()}) {
                tally->lines += step.action == Action::Line ? 1 : 0;
                tally->options += step.action == Action::Option || step.action == Action::LinkOption ? 1 : 0;
                tally->words += words;
            }
        }
    }
    for (const FileId id : sources.ids()) {
        if (sources[id].language != Language::Other && is_counted(id)) {
            stats.files.emplace_back(files[id]).name = sources[id].path;
        }
    }
    for (std::size_t i = 0; i < speakers.size(); ++i) {
        if (speakers[i].lines + speakers[i].options > 0) {
            stats.speakers.emplace_back(speakers[i]).name =
                i < bundle.speakers.size() ? bundle.speakers[make_id<SpeakerId>(i)].name : "";
        }
    }
    std::ranges::stable_sort(stats.speakers, std::greater(), &Tally::words);
    return stats;
}

std::string stats_as_text(const Stats& stats, Paint paint) {
    std::vector<Tally> files = stats.files;
    files.push_back(stats.total);
    return table_of("file", files, true, paint) + "\n" + table_of("speaker", stats.speakers, false, paint) +
           (stats.locales.empty() ? "" : "\n" + progress_table(stats.locales, paint));
}

std::string stats_as_json(const Stats& stats) {
    JsonWriter json;
    const auto finish_row = [&](const Tally& tally, bool has_nodes) {
        const auto put = [&](std::string_view key, std::size_t count) {
            json.key(key).number(static_cast<std::int64_t>(count));
        };
        if (has_nodes) {
            put("nodes", tally.nodes);
        }
        put("lines", tally.lines);
        put("options", tally.options);
        put("words", tally.words);
        json.end();
    };
    json.begin_object(JsonWriter::Lines).key("total").begin_object();
    finish_row(stats.total, true);
    json.key("files").begin_array(JsonWriter::Lines);
    for (const Tally& file : stats.files) {
        json.begin_object().key("file").string(file.name);
        finish_row(file, true);
    }
    json.end().key("speakers").begin_array(JsonWriter::Lines);
    for (const Tally& speaker : stats.speakers) {
        json.begin_object().key("speaker");
        speaker.name.empty() ? json.null() : json.string(speaker.name);
        finish_row(speaker, false);
    }
    if (!stats.locales.empty()) {
        json.end().key("locales").begin_array(JsonWriter::Lines);
        std::ranges::for_each(stats.locales, [&](const LocaleProgress& locale) { add_progress(json, locale); });
    }
    return json.end().end().finish();
}

} // namespace plotc
