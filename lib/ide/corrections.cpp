// The names that a diagnostic's help suggests, as edits.
//
// A Diagnostic keeps its guesses in its help and never in its `fix`, so that `check --fix` cannot make them. They are
// read back from there. tests/unit/quick_fixes_test.cpp tries this on every suggestion in tests/cases.
#include "ide/mending.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc::ide::mending {
namespace {

/// After each of these comes, in backticks, what to write in place of the marked text.
constexpr auto rewriting_leads = std::to_array<std::string_view>({
    "to use the variable's value, write ",
    "to use its value in a command, write ",
    "other files read it as ",
    "if it is text, put it in quotes: ",
    "say which, as in ",
    "pick from ",
    "among them are ",
});

/// The names that `text` starts with, as `list_names` writes them.
std::vector<std::string_view> listed_names(std::string_view text) {
    std::vector<std::string_view> names;
    while (text.starts_with('`') && text.find('`', 1) != std::string_view::npos) {
        names.push_back(text.substr(1, text.find('`', 1) - 1));
        text.remove_prefix(names.back().size() + 2);
        text.remove_prefix(text.starts_with(", ") ? 2 : (text.starts_with(" and ") ? 5 : text.size()));
    }
    return names;
}

std::vector<std::string_view> rewritings_in(std::string_view help) {
    for (const std::string_view lead : rewriting_leads) {
        if (const std::size_t at = help.find(lead); at != std::string_view::npos) {
            return listed_names(help.substr(at + lead.size()));
        }
    }
    return help.ends_with("nothing here tells which enum is meant") ? listed_names(help.substr(help.find('`')))
                                                                    : std::vector<std::string_view>();
}

std::optional<std::string_view> suggestion_in(std::string_view help) {
    constexpr std::string_view lead = "did you mean `";
    const std::size_t end = help.rfind("`?");
    return help.starts_with(lead) && end != std::string_view::npos && end > lead.size()
               ? std::optional(help.substr(lead.size(), end - lead.size()))
               : std::nullopt;
}

std::vector<std::string_view> words_of_line(const SourceFile& file, std::uint32_t offset) {
    return words_in(file.view(file.line_at(offset)));
}

/// The first words of a test's line that `meant` stands for: as many as make the closest match.
std::optional<Slice> opening_of_test(const SourceFile& file, std::uint32_t offset, std::string_view meant) {
    const std::vector<std::string_view> words = words_of_line(file, offset);
    const auto run_of = [&](std::size_t count) {
        return Slice{file.slice_of(words.front()).begin, file.slice_of(words[count - 1]).end};
    };
    const std::size_t meant_words = words_in(meant).size();
    for (const std::size_t count : {meant_words, meant_words - 1, meant_words + 1}) {
        if (count > 0 && count <= words.size() &&
            (meant.ends_with(file.view(run_of(count))) ||
             nearest_name(file.view(run_of(count)), std::array{std::string(meant)}))) {
            return run_of(count);
        }
    }
    return std::nullopt;
}

/// Of the words in `within`, the first that is a slip for `meant`.
std::optional<Slice> slip_within(const SourceFile& file, Slice within, std::string_view meant) {
    for (const std::string_view word : words_in(file.view(within))) {
        if (word != meant && nearest_name(word, std::array{std::string(meant)})) {
            return file.slice_of(word);
        }
    }
    return std::nullopt;
}

/// What follows the words that start a statement of a test.
std::optional<Slice> text_of_test(const SourceFile& file, Slice statement) {
    std::string_view text = file.view(statement);
    for (const std::string_view opening : {"no", "offer", "choose", "see"}) {
        if (take_while(text, is_name_part) == opening) {
            text = trim(text.substr(opening.size()));
            if (opening != "no") {
                return file.slice_of(text);
            }
        }
    }
    return std::nullopt;
}

/// A diagnostic may mark more than the name that it corrects, such as all of `Mood.Clam`, or the place after it.
std::optional<Slice> misspelt_part(const SourceFile& file, const Diagnostic& diagnostic, std::string_view meant) {
    const Slice marked = without_quotes(file, diagnostic.span.slice());
    const std::string_view text = file.view(marked);
    const auto from = [&](std::size_t start) { return file.slice_of(text.substr(start)); };
    if (diagnostic.rule == Rule::TestFailed) {
        return text_of_test(file, diagnostic.span.slice());
    }
    if (diagnostic.rule == Rule::Syntax && is_test_name(file.path)) {
        return opening_of_test(file, marked.begin, meant);
    }
    if (diagnostic.rule == Rule::Syntax && (meant == "cycle" || meant == "shuffle" || meant == "sequence")) {
        const std::string_view before = trim(file.view({file.line_at(marked.begin).begin, marked.begin}));
        return slip_within(file, marked, meant)
            .value_or(file.slice_of(before.substr(trim_end(before, is_name_part).size())));
    }
    if (meant.ends_with(".controller")) {
        return from(text.find_last_of("/\\") + 1);
    }
    if (diagnostic.rule == Rule::MalformedTranslation || diagnostic.rule == Rule::TranslationPlaceholder) {
        // The message quotes the wrong word, which may be nothing like the right one if it was translated.
        const std::vector<std::string_view> said =
            words_in(std::string_view(diagnostic.message).substr(diagnostic.message.find('`') + 1));
        const std::vector<std::string_view> words = words_in(text);
        const bool is_quoted = diagnostic.rule == Rule::TranslationPlaceholder && !words.empty() &&
                               std::ranges::count(said, words.front()) > 0 && words.size() == 1;
        return is_quoted ? file.slice_of(words.front())
                         : slip_within(file, {marked.begin, file.line_at(marked.begin).end}, meant);
    }
    const bool is_member = diagnostic.rule == Rule::UnknownName && text.find('.') != std::string_view::npos;
    if (is_member && meant.find('.') == std::string_view::npos) {
        return from(text.find('.') + 1);
    }
    return text.starts_with('$') && !meant.starts_with('$') ? from(1) : marked;
}

/// A name with spaces is one word of a Yarn command only in quotes, and a test's text has escapes.
std::string as_written(const SourceFile& file, const Diagnostic& diagnostic, Slice part, std::string_view meant) {
    const std::string_view before = file.view({0, part.begin});
    if (meant.starts_with('$') && before.ends_with('$')) {
        return std::string(meant.substr(1));
    }
    if (diagnostic.rule == Rule::TestFailed) {
        std::string text =
            meant.starts_with('#') || (meant.starts_with('@') && !file.view(part).starts_with('@')) ? "\\" : "";
        for (std::size_t i = 0; i < meant.size(); ++i) {
            text += meant[i] == '\\' || (i > 0 && meant.substr(i - 1).starts_with(" //")) ? "\\" : "";
            text += meant[i] == '\n' ? "\\n" : meant.substr(i, 1);
        }
        return text;
    }
    const bool is_value = diagnostic.rule == Rule::UnknownState || diagnostic.rule == Rule::AmbiguousState ||
                          diagnostic.rule == Rule::MissingAsset;
    const bool splits = meant.find(file.language == Language::Yarn ? ' ' : ',') != std::string_view::npos;
    const std::string_view lead = trim(file.view({file.line_at(part.begin).begin, part.begin}));
    const bool is_in_call =
        lead.find('(') != std::string_view::npos && !lead.ends_with('=') && take_while(meant, is_name_part) != meant;
    return is_value && (splits || is_in_call) && !before.ends_with('"') ? fmt::format("\"{}\"", meant)
                                                                        : std::string(meant);
}

/// The second of the two Yarn variables that the message names, if it can stand wherever the first does.
std::optional<std::string_view> twin_of(const Story& story, const Diagnostic& diagnostic) {
    const std::vector<std::string_view> own = listed_names(diagnostic.message);
    const std::vector<std::string_view> twin = listed_names(diagnostic.notes.front().message);
    const auto variable_in = [&](const std::vector<std::string_view>& names) {
        const VariableId* id = !names.empty() && names.front().starts_with('$')
                                   ? story.names.variables.find(names.front().substr(1))
                                   : nullptr;
        return id != nullptr ? *id : none<VariableId>;
    };
    const VariableId from = variable_in(own);
    const VariableId to = variable_in(twin);
    if (from == none<VariableId> || to == none<VariableId>) {
        return std::nullopt;
    }
    const Type& had = story.bundle.variables[from].type;
    const Variable& meant = story.bundle.variables[to];
    const bool is_same_type = had.kind == Kind::Enum
                                  ? had.same_as(meant.type)
                                  : had.kind == meant.type.kind || (had.is_number() && meant.type.is_number());
    return is_same_type && (meant.storage == Storage::Var || story.set_by_game.contains(from))
               ? std::optional(twin.front())
               : std::nullopt;
}

/// A misspelt speaker is reported once for each file. Yarn makes a variable or a function of a misspelling, and reports
/// it only once.
void add_other_uses(const Story& story, const Diagnostic& diagnostic, std::string_view meant, Edits& edits) {
    const bool is_speaker = diagnostic.rule == Rule::UnknownSpeaker;
    if (!is_speaker && diagnostic.rule != Rule::SimilarName && !meant.starts_with('$')) {
        return;
    }
    const Span first = diagnostic.span;
    const auto found =
        std::ranges::find_if(story.references, [&](const Reference& one) { return overlap(one.span, first); });
    std::set<Span> others;
    for (const Reference& other : found != story.references.end() ? story.references : std::span<const Reference>()) {
        if (other.symbol() == found->symbol() && !overlap(other.span, first) &&
            (!is_speaker || other.span.file == first.file)) {
            others.insert(other.span);
        }
    }
    for (const Span other : others) {
        edits.push_back({other, std::string(meant.substr(meant.starts_with('$') ? 1 : 0))});
    }
}

} // namespace

void add_corrections(const Sources& sources, const Story* story, const Diagnostic& diagnostic,
                     std::vector<QuickFix>& fixes) {
    const SourceFile& file = sources[diagnostic.span.file];
    const auto add = [&](Slice part, std::string_view meant) {
        std::string replacement = as_written(file, diagnostic, part, meant);
        if (part.empty() || file.view(part) == replacement) {
            return;
        }
        QuickFix& fix = fixes.emplace_back(QuickFix{fmt::format("Change to `{}`", printable(meant)),
                                                    {{{diagnostic.span.file, part}, std::move(replacement)}}});
        if (story != nullptr) {
            add_other_uses(*story, diagnostic, meant, fix.edits);
        }
        fix.title += fix.edits.size() > 1 ? fmt::format(" in {} places", fix.edits.size()) : "";
    };
    std::optional<std::string_view> meant = suggestion_in(diagnostic.help);
    if (!meant && story != nullptr && diagnostic.rule == Rule::SimilarName && diagnostic.notes.size() == 1) {
        meant = twin_of(*story, diagnostic);
    }
    if (const std::optional<Slice> part = meant ? misspelt_part(file, diagnostic, *meant) : std::nullopt) {
        add(*part, meant.value_or(""));
    }
    for (const std::string_view rewriting : meant ? std::vector<std::string_view>() : rewritings_in(diagnostic.help)) {
        add(rewriting.starts_with('{') ? diagnostic.span.slice() : without_quotes(file, diagnostic.span.slice()),
            rewriting);
    }
}

} // namespace plotc::ide::mending
