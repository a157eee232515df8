#include "sema/speech.hpp"

#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "sema/passes.hpp"
#include "syntax/habits.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

/// A speaker's name and direction are short, so a long line is not searched to its end for a colon.
constexpr std::size_t longest_head = 1024;

struct Colon {
    std::size_t at = 0;
    std::size_t size = 0;
    std::size_t direction = 0; ///< Where the last outermost bracket before it opens.
};

/// French puts a narrow space before a colon, and a Chinese keyboard types a wide one.
std::string_view trim_head(std::string_view text) {
    return trim(trim_end(text, [](char32_t c) { return is_gap(c) || is_odd_space(c); }));
}

std::optional<Colon> find_colon(std::string_view prose) {
    std::size_t direction = 0;
    int brackets = 0;
    int braces = 0;
    const std::size_t stop = std::min(prose.size(), longest_head);
    for (std::size_t at = 0; at < stop; ++at) {
        at = static_cast<std::size_t>(
            find_any<':', '\\', '\xEF', '(', ')', '{', '}'>(prose.data() + at, prose.data() + stop) - prose.data());
        if (at == stop) {
            break;
        }
        const bool is_escaped = prose[at] == '\\';
        const CodePoint point = first_point(prose.substr(is_escaped ? ++at : at));
        const char32_t c = point.value;
        if ((c == ':' || c == U'：') && brackets == 0 && braces == 0) {
            return is_escaped ? std::nullopt : std::optional(Colon{at, point.size, direction});
        }
        if (is_escaped) {
            at = c == 'u' && prose.substr(at).starts_with("u{") ? std::min(prose.find('}', at), stop) : at;
        } else if (c == '{' || c == '}') {
            braces = std::max(0, braces + (c == '{' ? 1 : -1));
        } else if (braces == 0 && (c == '(' || c == U'（')) {
            direction = brackets++ == 0 ? at : direction;
        } else if (braces == 0 && (c == ')' || c == U'）')) {
            brackets = std::max(0, brackets - 1);
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Speech> split_speech(std::string_view prose) {
    const std::optional<Colon> colon = find_colon(prose);
    if (!colon) {
        return std::nullopt;
    }
    const std::string_view after = prose.substr(colon->at + colon->size);
    Speech speech{trim_head(prose.substr(0, colon->at))};
    speech.name = speech.head;
    speech.words = trim_start(after, is_blank);
    if (const std::string_view lead = take_while(speech.words, is_invisible);
        !lead.empty() && is_blank(first_point(speech.words.substr(lead.size())).value)) {
        speech.words = trim_start(speech.words.substr(lead.size()), is_blank);
    }
    speech.is_spaced = colon->size > 1 || speech.words.size() < after.size();
    if (const CodePoint closer = last_point(speech.head);
        colon->direction > 0 && (closer.value == ')' || closer.value == U'）')) {
        const std::string_view bracketed = trim_head(prose.substr(colon->direction, colon->at - colon->direction));
        const std::size_t opener = first_point(bracketed).size;
        speech.name = trim_head(prose.substr(0, colon->direction));
        speech.direction = trim(bracketed.substr(opener, bracketed.size() - opener - closer.size));
    }
    return speech;
}

bool looks_like_name(std::string_view text) {
    std::size_t words = 0;
    bool has_letter = false;
    bool starts_word = true;
    for (const CodePoint point : CodePoints(text)) {
        const char32_t c = point.value;
        if (is_gap(c)) {
            starts_word |= is_blank(c);
            continue;
        }
        if (!is_speaker_part(c) || (starts_word && (is_lower(c) || !is_name_part(c) || ++words > 3))) {
            return false;
        }
        has_letter |= is_letter(c);
        starts_word = false;
    }
    return has_letter;
}

void declare_unknown_speakers(Analysis& analysis) {
    Story& story = analysis.story;
    NameMap<SpeakerId> speakers;
    std::set<std::pair<FileId, SpeakerId>> reported;
    for (const UnknownSpeaker& use : analysis.unknown_speakers) {
        const SourceFile& file = analysis.sources[use.span.file];
        const std::string name = normal_name(file.view(use.span.slice()));
        if (speakers.add(name, story.bundle.speakers.next_id()) == nullptr) {
            story.bundle.speakers.add({name});
            analysis.add_declaration(Symbol::Is::Speaker, {});
        }
        const SpeakerId speaker = *speakers.find(name);
        story.bundle.steps[use.step].subject = raw(speaker);
        analysis.refer(Symbol::Is::Speaker, speaker, use.span);
        // Each note is a mistake of its own, while one declaration mends all the lines of a speaker.
        const bool is_note = is_note_mark(take_while(name, is_name_part));
        // A command that lacks its `@` is suspicious-text's to report.
        if (story.names.commands.find(name) != nullptr || story.names.excuses(name) ||
            (!is_note && !reported.emplace(use.span.file, speaker).second)) {
            continue;
        }
        Diagnostic& diagnostic =
            report(analysis.diagnostics, Rule::UnknownSpeaker, use.span, fmt::format("no speaker is named `{}`", name));
        if (is_note) {
            diagnostic.with_help(std::string(help_for_note));
        } else if (const auto nearest = story.names.speakers.nearest(name)) {
            diagnostic.with_help(did_you_mean(nearest->name));
            analysis.suggested_names.emplace_back(nearest->name);
        } else {
            diagnostic.with_help(fmt::format("declare `npc {0}` or `player {0}` at the top of a .dlg file; if this is "
                                             "narration, write `\\` before the colon",
                                             name));
        }
    }
}

} // namespace plotc
