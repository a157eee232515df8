// suspicious-text: prose that looks like mistyped syntax. Each test is narrow, and its comment names the prose that it
// must spare. None has a fix, since turning prose into syntax is a guess.
#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "lint/lint.hpp"
#include "sema/speech.hpp"
#include "syntax/typos.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

struct Suspicion {
    std::string_view where;
    std::string_view looks_like;
    std::string help;
};
using Found = std::optional<Suspicion>;

/// What follows the first of `starts` that `text` starts with.
std::optional<std::string_view> after_any(std::string_view text, std::initializer_list<std::string_view> starts) {
    for (const std::string_view start : starts) {
        if (text.starts_with(start)) {
            return text.substr(start.size());
        }
    }
    return std::nullopt;
}

std::string_view before(std::string_view text, std::string_view rest) {
    return trim(text.substr(0, static_cast<std::size_t>(rest.data() - text.data())));
}
std::string_view first_word(std::string_view text) { return take_while(text, is_name_part); }
bool is_among(std::u32string_view word, std::initializer_list<std::u32string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool is_link(std::string_view text) {
    return is_name_part(first_point(text).value) && is_name_part(last_point(text).value) &&
           take_while(text, [](char32_t c) { return is_name_part(c) || c == '-' || c == '.'; }) == text;
}

/// Where the brace at `open` is closed, past any forms inside it.
std::size_t closing_brace(std::string_view text, std::size_t open) {
    std::size_t depth = 0;
    for (std::size_t at = open; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        depth += text[at] == '{' ? 1U : 0U;
        if (text[at] == '}' && --depth == 0) {
            return at;
        }
    }
    return text.size();
}

/// What Word and Google Docs make of `->` and `-->`; the last two are Word's Wingdings arrows.
std::optional<std::string_view> after_arrow(std::string_view text) {
    return after_any(text, {"->", "- >", "-->", "--->", "=>",   "→",    "⟶",   "⇒",   "➔",      "➡",     "–>",
                            "—>", "−>",  "－>", "ー>",  "ー＞", "－＞", "-＞", "-》", "\uF0E0", "\uF0E8"});
}

class Inspector {
  public:
    Inspector(const Story& story, GraphId graph, bool is_option)
        : story_(story), names_(story.names), graph_(graph), is_option_(is_option) {}

    /// For prose that has no speaker, and so starts where syntax would.
    Found inspect_start(std::string_view text) const {
        // Most prose is a capitalised sentence with none of the signs that the tests below turn on.
        const char32_t first = first_point(text).value;
        const char* end = text.data() + text.size();
        if (is_letter(first) && !is_lower(first) && find_any<':', ';', '=', '>', '\xEF'>(text.data(), end) == end &&
            first_word(text) != text) {
            return std::nullopt;
        }
        for (const auto test :
             {&Inspector::bare_command, &Inspector::arrow, &Inspector::header, &Inspector::bullet,
              &Inspector::assignment, &Inspector::guard, &Inspector::declaration, &Inspector::speaker}) {
            if (Found found = (this->*test)(text)) {
                return found;
            }
        }
        return std::nullopt;
    }

    Found inspect_words(std::string_view text) const {
        if (text.starts_with('@') && names_.commands.find(first_word(text.substr(1))) != nullptr) {
            return Suspicion{text, "a command", "put the command on a line of its own"};
        }
        const auto next_sign = [&](std::size_t from) {
            const char* end = text.data() + text.size();
            return static_cast<std::size_t>(find_any<'\\', '{', '#', '/', '<', '[', '}', '-', '\xE2', '\xEF'>(
                                                text.data() + std::min(from, text.size()), end) -
                                            text.data());
        };
        for (std::size_t at = next_sign(0); at < text.size(); at = next_sign(at + 1)) {
            const std::string_view rest = text.substr(at);
            const std::string_view head = text.substr(0, at);
            Found found;
            switch (rest.front()) {
            case '\\': ++at; break;
            case '{': at = closing_brace(text, at); break;
            case '#': found = glued_tag(head, rest); break;
            case '/': found = glued_comment(head, rest); break;
            case '<': found = yarn_command(rest); break;
            case '[': found = late_guard(head, rest); break;
            case '}': found = half_placeholder(head, rest); break;
            case '-':
            case '\xE2': found = late_link(rest); break;
            case '\xEF': found = wide_syntax(rest); break;
            default: break;
            }
            if (found) {
                return found;
            }
        }
        return std::nullopt;
    }

    static Suspicion missing_at(std::string_view name) {
        return {name, "a command with no `@`", fmt::format("write `@{}`", name)};
    }

  private:
    bool is_variable(std::string_view name) const {
        return names_.graphs[graph_].variables.find(name) != nullptr || names_.variables.find(name) != nullptr;
    }

    bool is_place(std::string_view link) const {
        return link == "END" || link == "RETURN" || names_.graphs[graph_].nodes.find(link) != nullptr ||
               names_.instances.find(link.substr(0, link.find('.'))) != nullptr;
    }

    /// Spares "Play on!", an option named like a command, and "10:30".
    Found bare_command(std::string_view text) const {
        const std::optional<std::string_view> after_sign = after_any(text, {"@ ", "＠"});
        const std::string_view name = first_word(trim(after_sign.value_or(text)));
        const std::string_view rest =
            trim(text.substr(static_cast<std::size_t>(name.data() - text.data()) + name.size()));
        const std::optional<std::string_view> arguments = after_any(rest, {":", "："});
        if (const CommandId* command = names_.commands.find(name)) {
            if (after_sign) {
                return Found({name, "a command", fmt::format("write `@{}`, with a plain `@` and no space", name)});
            }
            const bool stands_alone =
                rest.empty() && !is_option_ && story_.bundle.commands[*command].parameters.empty();
            return arguments || stands_alone ? Found(missing_at(name)) : std::nullopt;
        }
        const bool is_tight =
            arguments && is_name_part(first_point(*arguments).value) && arguments->find(' ') == std::string_view::npos;
        const auto nearest = is_tight && name.size() > 4 ? names_.commands.nearest(name) : std::nullopt;
        return nearest ? Found({name, "a command with no `@`", did_you_mean(fmt::format("@{}", nearest->name))})
                       : std::nullopt;
    }

    /// Spares a signpost: "→ The old mill".
    Found arrow(std::string_view text) const {
        const std::optional<std::string_view> rest = after_arrow(text);
        if (!rest || !is_link(trim(*rest))) {
            return std::nullopt;
        }
        const std::string_view sign = before(text, *rest);
        return Suspicion{
            text, "a link",
            fmt::format("write `-> {}`{}", trim(*rest),
                        is_ascii(sign) ? "" : "; the arrow was typed in another form, or changed by autocorrect")};
    }

    Found header(std::string_view text) const {
        const std::string_view name =
            trim(trim_start(text, [](char32_t c) { return c == '=' || c == U'＝' || c == ' '; }));
        return !is_option_ && after_any(text, {"=", "＝"}) && is_link(name) && is_name_start(first_point(name).value)
                   ? Found({text, "the start of a node", fmt::format("write `== {}`", name)})
                   : std::nullopt;
    }

    /// Spares `*sighs*`, "+5 gold", "+ 5 gold" and "???".
    Found bullet(std::string_view text) const {
        if (const auto rest = after_any(text, {"*", "＊", "?", "~"}); rest && is_odd_space(first_point(*rest).value)) {
            return Suspicion{text, "a sigil with the wrong space after it",
                             "this is " + describe_space(first_point(*rest).value) + "; write an ordinary one"};
        }
        const auto starts_option = [](std::string_view rest) {
            return is_letter(first_point(rest).value) || rest.starts_with('[') || rest.starts_with("->") ||
                   rest.starts_with('"');
        };
        if (const auto rest = after_any(text, {"*", "＊"}); rest &&
                                                            rest->find(before(text, *rest)) == std::string_view::npos &&
                                                            (rest->empty() || starts_option(trim(*rest)))) {
            return Suspicion{text, "an option",
                             is_option_ ? "options are nested by indenting them, each with one `*`"
                                        : "an option is a plain `*`, a space, and its words"};
        }
        if (const auto rest = after_any(text, {"+ ", "+\t", "• ", "•\t", "● ", "●\t", "\uF0B7"});
            rest && !is_option_ && starts_option(trim(*rest))) {
            return Suspicion{text, "an option",
                             text.starts_with('+')
                                 ? "an option starts with `*`"
                                 : "an option starts with `*`, which a word processor may have made into this bullet"};
        }
        const auto rest = after_any(text, {"？ ", "？　", "?"});
        const std::optional<Speech> speech = rest ? split_speech(*rest) : std::nullopt;
        if (rest && (rest->starts_with("[if ") || rest->starts_with("->") ||
                     (speech && names_.speakers.find(speech->name) != nullptr))) {
            return Suspicion{text, "a random reply", "write a plain `?` and a space"};
        }
        return std::nullopt;
    }

    /// Spares `~la la~`, and "E = mc2" unless E is a variable.
    Found assignment(std::string_view text) const {
        const std::optional<std::string_view> after_sign = after_any(text, {"~", "～", "$"});
        const std::string_view body = trim(after_sign.value_or(text));
        const std::string_view name = first_word(body);
        if (name.empty() || !after_any(trim(body.substr(name.size())), {"=", "+=", "-=", "＝"}) ||
            (!after_sign && (!is_variable(name) || text.ends_with('.')))) {
            return std::nullopt;
        }
        return Suspicion{text, "an assignment", fmt::format("write `~ {}` on a line of its own", body)};
    }

    /// Spares markup such as `[i]`, `[once upon a time]` and `[If only I knew]`.
    Found guard(std::string_view text) const {
        const std::optional<std::string_view> opened = after_any(text, {"[", "【", "［"});
        if (!opened) {
            return std::nullopt;
        }
        const std::string_view word = first_word(trim(*opened));
        const std::string_view rest = trim(trim(*opened).substr(word.size()));
        const std::u32string folded = fold_case(word);
        const bool is_alone = rest.empty() || after_any(rest, {"]", "】", "］"});
        const bool has_condition = is_variable(first_word(rest)) ||
                                   names_.functions.find(first_word(rest)) != nullptr ||
                                   after_any(rest, {"visits(", "seen("});
        const std::string_view inside = trim(rest.substr(0, rest.find(']')));
        const bool is_sentence = folded == U"if" && text.starts_with('[') &&
                                 inside.find_first_of("=<>(") == std::string_view::npos &&
                                 inside.find_first_of(" .") != std::string_view::npos && !inside.starts_with("not ");
        static const std::vector<std::string> keywords{"once", "else", "elif", "if"};
        const bool is_near = word.size() >= (is_alone ? 4 : 2) && nearest_name(word, keywords);
        const bool is_guard = is_alone ? is_near || folded == U"endif"
                                       : (is_among(folded, {U"if", U"iff", U"elif", U"elsif", U"elseif"}) &&
                                          (has_condition || !is_sentence)) ||
                                             (is_near && (has_condition || fold_case(first_word(rest)) == U"if")) ||
                                             (has_condition && is_among(folded, {U"unless", U"when"}));
        const std::size_t close = text.find(']');
        return is_guard ? Found({close == std::string_view::npos ? text : text.substr(0, close + 1), "a guard",
                                 "the guards are `[if x]`, `[elif x]`, `[else]`, `[once]` and `[once if x]`, in lower "
                                 "case and plain brackets"})
                        : std::nullopt;
    }

    /// Spares "let me go" and "command me": what follows must have a declaration's shape.
    Found declaration(std::string_view text) const {
        const std::string_view word = first_word(text);
        const std::string_view rest = trim(text.substr(word.size()));
        const std::string_view tail = trim(rest.substr(first_word(rest).size()));
        const std::u32string keyword = is_lower(first_point(word).value) || word == "VAR" ? fold_case(word) : U"";
        const bool has_type = tail.starts_with(':') &&
                              (after_any(trim(tail.substr(1)), {"int", "float", "bool", "string", "text", "vec"}) ||
                               names_.types.find(first_word(trim(tail.substr(1)))) != nullptr);
        const bool declares =
            (is_among(keyword, {U"var", U"let", U"local", U"param", U"extern", U"enum", U"instance", U"assets",
                                U"animator", U"drive"}) &&
             (tail.starts_with('=') || has_type)) ||
            (is_among(keyword, {U"command", U"function"}) && rest.substr(first_word(rest).size()).starts_with('(')) ||
            (is_among(keyword, {U"npc", U"player", U"actor"}) && !is_option_ &&
             looks_like_name(rest.substr(0, rest.find('"'))) && !rest.ends_with('.'));
        return declares && !first_word(rest).empty()
                   ? Found({text, "a declaration", "move it to the top of the file, above the first node"})
                   : std::nullopt;
    }

    Found speaker(std::string_view text) const {
        const std::string_view head = trim(text.substr(0, std::min(text.find(';'), text.find("；"))));
        if (head.size() < text.size() && names_.speakers.find(head) != nullptr) {
            return Suspicion{head, "a speaker before a semicolon", fmt::format("write `{}:`", head)};
        }
        const std::string_view lead = text.substr(0, std::min(text.find(':'), text.find("：")));
        const std::size_t bracket = std::min(lead.find_first_of("(["), lead.find("（"));
        const bool is_unclosed =
            lead.find_first_of(")]") == std::string_view::npos && lead.find("）") == std::string_view::npos;
        if (lead.size() < text.size() && bracket != std::string_view::npos && (is_unclosed || lead.ends_with(']')) &&
            names_.speakers.find(trim(lead.substr(0, bracket))) != nullptr) {
            return Suspicion{lead, "a speaker with a direction",
                             fmt::format("write `{} (direction):`", trim(lead.substr(0, bracket)))};
        }
        const std::optional<Speech> speech = split_speech(text);
        const auto nearest = speech && speech->name.size() < 64 ? names_.speakers.nearest(speech->name) : std::nullopt;
        if (nearest && (fold_case(nearest->name) == fold_case(speech->name) ||
                        (looks_like_name(speech->name) && is_letter(first_point(speech->words).value)))) {
            return Suspicion{speech->name, "a misspelt speaker", did_you_mean(nearest->name)};
        }
        return std::nullopt;
    }

    /// Spares "C#", "We're #1" and `<color=#f00>`.
    static Found glued_tag(std::string_view head, std::string_view rest) {
        const char32_t previous = last_point(head).value;
        const bool is_own = after_any(rest, {"#id:", "#was:"}) &&
                            head.substr(head.rfind(' ') + 1).find("://") == std::string_view::npos;
        const bool ends_sentence =
            previous == '.' || previous == '!' || previous == '?' || (previous >= 0x3000 && !is_name_part(previous));
        if (!is_own && !(ends_sentence && is_letter(first_point(rest.substr(1)).value) &&
                         rest.find_first_of(" \t>]") == std::string_view::npos)) {
            return std::nullopt;
        }
        return Suspicion{rest.substr(0, rest.find(' ')), "a tag",
                         "a tag ends its line, and needs an ordinary space before it; to show a `#`, write `\\#`"};
    }

    /// Spares addresses, and "and//or".
    static Found glued_comment(std::string_view head, std::string_view rest) {
        const char32_t previous = last_point(head).value;
        const bool ends_sentence = previous == '.' || previous == '!' || previous == '?' || previous >= 0x80;
        if (!rest.starts_with("//") ||
            !(ends_sentence || (rest.starts_with("// ") && previous != ':' && previous != '/')) ||
            head.substr(head.rfind(' ') + 1).find("://") != std::string_view::npos) {
            return std::nullopt;
        }
        return Suspicion{rest, "a comment",
                         "a comment needs an ordinary space before its `//`; to show the slashes, write `\\//`"};
    }

    /// Spares `<<Hello>>`, typed for guillemets.
    Found yarn_command(std::string_view rest) const {
        const std::string_view word = rest.starts_with("<<") ? first_word(trim(rest.substr(2))) : "";
        const bool is_command =
            !word.empty() &&
            (names_.commands.find(word) != nullptr ||
             (is_lower(first_point(word).value) &&
              is_among(fold_case(word), {U"jump", U"detour", U"set", U"declare", U"if", U"elseif", U"else", U"endif",
                                         U"once", U"wait", U"stop", U"call", U"return"})));
        return is_command && rest.find(">>") != std::string_view::npos
                   ? Found({rest.substr(0, rest.find(">>") + 2), "a Yarn Spinner command",
                            "here a link is `-> node`, a command `@Name: value`, an assignment `~ x = 1` and a guard "
                            "`[if x]`"})
                   : std::nullopt;
    }

    /// Spares "your luggage [if any]".
    Found late_guard(std::string_view head, std::string_view rest) const {
        const std::optional<std::string_view> condition = after_any(rest, {"[if not ", "[if ", "[once if ", "[elif "});
        const bool is_guard = condition ? head.empty() || is_variable(first_word(*condition)) ||
                                              names_.functions.find(first_word(*condition)) != nullptr
                                        : after_any(rest, {"[once]", "[else]"}) && (head.empty() || rest.size() == 6);
        return is_guard && rest.find(']') != std::string_view::npos
                   ? Found({rest.substr(0, rest.find(']') + 1), "a guard",
                            "a guard goes before the speaker and the words, as in `[if ready] Guard: Go.`"})
                   : std::nullopt;
    }

    Found half_placeholder(std::string_view head, std::string_view rest) const {
        const std::string_view name = head.substr(trim_end(head, is_name_part).size());
        return is_variable(name)
                   ? Found({rest.substr(0, 1), "the end of a placeholder", fmt::format("write `{{{}}}`", name)})
                   : std::nullopt;
    }

    /// Spares "cause -> effect", unless that is an option or there is such a node.
    Found late_link(std::string_view rest) const {
        const std::optional<std::string_view> after = rest.size() < 256 ? after_arrow(rest) : std::nullopt;
        const std::string_view link = trim(after.value_or(""));
        const bool is_meant =
            is_link(link) &&
            (is_place(link) || (is_option_ && rest.starts_with("->") && !is_digit(first_point(link).value)));
        return is_meant ? Found({rest, "a link",
                                 fmt::format("put `-> {}` on the next line{}", link, is_option_ ? ", indented" : "")})
                        : std::nullopt;
    }

    Found wide_syntax(std::string_view rest) const {
        if (const auto inside = after_any(rest, {"｛"}); inside && is_variable(first_word(*inside))) {
            return Suspicion{rest.substr(0, 3), "a placeholder in full-width braces",
                             fmt::format("write `{{{}}}`", first_word(*inside))};
        }
        return after_any(rest, {"＃id:", "＃id："})
                   ? Found({rest, "a tag", "write a plain `#id:`, after an ordinary space"})
                   : std::nullopt;
    }

    const Story& story_;
    const Names& names_;
    GraphId graph_;
    bool is_option_;
};

Found inspect(const LintInput& input, GraphId graph, StepId id) {
    const Story& story = input.story;
    const Step& step = story.bundle.steps[id];
    const StepSource& source = story.steps[id];
    const Inspector inspector(story, graph, step.action == Action::Option);
    const std::string_view text = input.view(source.span);
    if (step.speaker() == none<SpeakerId>) {
        if (Found found = inspector.inspect_start(trim(text))) {
            return found;
        }
    } else if (raw(step.speaker()) >= story.known_speakers &&
               story.names.commands.find(story.bundle.speakers[step.speaker()].name) != nullptr) {
        return Inspector::missing_at(first_word(trim(text)));
    }
    return inspector.inspect_words(text.substr(source.words));
}

void check_suspicious_text(const LintInput& input, Diagnostics& diagnostics) {
    const Story& story = input.story;
    for (const Node& node : story.bundle.nodes) {
        // Yarn's syntax is another, and so are its slips; its front end reports them.
        for (const StepId id :
             conventions_of(story.bundle, node.graph).checks_own_prose ? IdRange<StepId>() : node.steps) {
            const TextId text = story.bundle.steps[id].text;
            if (text == none<TextId> || story.bundle.texts[text].pattern.empty()) {
                continue;
            }
            if (Found found = inspect(input, node.graph, id)) {
                const FileId file = story.steps[id].span.file;
                report(diagnostics, Rule::SuspiciousText, {file, input.sources[file].slice_of(found->where)},
                       fmt::format("this looks like {}, but would be shown to the player as text", found->looks_like))
                    .with_help(std::move(found->help));
            }
        }
    }
}

} // namespace

const RuleInfo catalogue::SuspiciousText{
    .name = "suspicious-text",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "Prose that looks like mistyped syntax",
    .explanation =
        "This line would be shown to the player as it stands, but it looks like a link, option, guard, command or tag "
        "with a slip in it. If it really is prose, add the comment `// plotc: allow suspicious-text`.",
    .bad = "== start\n"
           "The door opens.\n"
           "- > END\n",
    .good = "== start\n"
            "The door opens.\n"
            "-> END\n",
    .check_text = check_suspicious_text,
};

} // namespace plotc
