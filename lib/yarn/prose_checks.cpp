// Lines that Yarn compiles, and then shows to the player otherwise than the writer meant.
#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "plotc/markup.hpp"
#include "yarn/prose.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

/// Whether `text` would be one of Yarn's own commands, were it in `<<` and `>>`.
bool reads_as_command(const Program& program, std::string_view text) {
    const std::string_view word = take_while(text, is_name_part);
    const std::string_view rest = trim(text.substr(word.size()));
    if (word == "jump" || word == "detour") {
        return program.titles().find(rest) != nullptr;
    }
    if (word == "set" || word == "declare" || word == "if" || word == "elseif") {
        return rest.starts_with('$') && is_name_start(first_point(rest.substr(1)).value);
    }
    return rest.empty() && (word == "endif" || word == "endonce");
}

struct Suspicion {
    std::string_view message;
    std::string_view help;
};

std::optional<Suspicion> suspect(const Program& program, std::string_view text, bool follows_command) {
    const std::string_view inner = trim(trim_end(trim_start(text, [](char32_t c) { return c == '<' || c == U'《'; }),
                                                 [](char32_t c) { return c == '>' || c == U'》'; }));
    const bool is_half_open =
        text.ends_with(">>") && !text.ends_with("\\>>") && text.front() == '<' && text.find('>') + 2 == text.size();
    if (is_half_open || reads_as_command(program, inner)) {
        return Suspicion{"this looks like a command, but is shown to the player",
                         "a command has two brackets at each end, as in `<<jump Next>>`"};
    }
    if (text.find_first_not_of(">;") == std::string_view::npos && follows_command) {
        return Suspicion{"this is left over after the command, and is shown to the player", "delete it"};
    }
    if (text.starts_with("[[") && text.ends_with("]]")) {
        return Suspicion{"this is a link of Yarn 1, and is shown to the player",
                         "write `-> The option`, and indented below it `<<jump Title>>`"};
    }
    if (text.starts_with("- >") || text.starts_with("-->") || text.starts_with("—>") || text.starts_with("–>") ||
        text.starts_with("-》") || text.starts_with("->")) {
        return Suspicion{"this looks like an option, but is shown as a line",
                         "start it with `->`, after nothing but plain spaces or tabs"};
    }
    return std::nullopt;
}

bool may_be_suspect(std::string_view text) {
    const char first = text.front();
    return first == '<' || first == '>' || first == ';' || first == '[' || first == '-' || first == '\xE2' ||
           first == '\xE3' || first == 'j' || first == 'd' || first == 's' || first == 'i' || first == 'e';
}

/// As in `We are #1`. A longer number, or one after a full stop, is more likely a game's own tag.
bool is_cut_at_number(const Unit& unit, const Statement& line) {
    const std::string_view tag =
        line.tags.empty() || !line.guard_text.empty() ? "" : unit.view(unit.script.tags[line.tags.begin]);
    const std::string_view number = take_while(tag, is_digit);
    return !number.empty() && number.size() <= 2 && number.front() != '0' &&
           tag.find_first_not_of(".,!?", number.size()) == std::string_view::npos &&
           is_lower(last_point(unit.view(line.text)).value);
}

bool is_cut_at_address(const Unit& unit, const Statement& line) {
    const std::string_view text = unit.view(line.text);
    return unit.file.text[line.text.end] == '/' &&
           (text.ends_with("http:") || text.ends_with("https:") || text.ends_with("res:") || text.ends_with("uid:"));
}

/// Values are not known yet, so each is tried as numbers that between them take every common plural form.
std::optional<MarkupProblem> find_markup_problem(const Program& program, const Unit& unit, const Statement& line,
                                                 std::span<const Hole> holes) {
    const std::string pattern = pattern_of(unit, line.text, holes);
    for (const std::string_view number : {"1", "2", "3", "5"}) {
        const std::string text = fill(program.bundle, pattern, std::vector<Value>(holes.size(), std::string(number)));
        std::optional<MarkupProblem> problem = read_markup(text, program.bundle.source_locale).problem;
        const bool may_depend_on_value =
            problem && (problem->is == MarkupProblem::Is::NoCase || problem->is == MarkupProblem::Is::Unbalanced) &&
            std::ranges::any_of(holes, [&](const Hole& hole) {
                const std::string_view before = unit.view({line.text.begin, hole.slice.begin});
                const bool is_in_marker = before.rfind('[') + 1 > before.rfind(']') + 1;
                return problem->is == MarkupProblem::Is::NoCase ? is_in_marker : is_in_marker && before.ends_with('[');
            });
        if (problem && !may_depend_on_value) {
            return problem;
        }
    }
    return std::nullopt;
}

/// `is_as_written` unless the marker holds a value, for which a number has been tried.
std::string markup_advice(const MarkupProblem& problem, bool is_as_written) {
    const std::string_view marker = problem.marker;
    const std::string_view name = take_while(trim(marker.substr(1)), is_name_part);
    if (problem.is == MarkupProblem::Is::NoForm || problem.is == MarkupProblem::Is::NoCase) {
        return R"(add it, as in `other="% coins"`)";
    }
    if (name == "plural" || name == "ordinal" || name == "select") {
        return R"(write it as in `[plural value={$n} one="a coin" other="% coins"/]`)";
    }
    const std::string_view escape = R"(to show brackets, write `\[` and `\]`)";
    if (problem.is == MarkupProblem::Is::Unbalanced && !name.empty() && is_as_written) {
        return fmt::format("end it with `[/{}]`, or write `{}/]` if it marks one place; {}", name,
                           marker.substr(0, marker.size() - 1), escape);
    }
    return fmt::format("write `[b]text[/b]`, or `[pause/]` for one place; {}", escape);
}

} // namespace

void check_prose(const Program& program, const Unit& unit, const Statement& line, std::span<const Hole> holes,
                 Diagnostics& diagnostics) {
    const std::string_view text = unit.view(line.text);
    const Span span = unit.span(line.text);
    if (const std::optional<Suspicion> suspicion =
            line.is == Statement::Is::Line && may_be_suspect(text)
                ? suspect(program, text, trim(unit.view({0, line.text.begin})).ends_with(">>"))
                : std::nullopt) {
        report(diagnostics, Rule::SuspiciousText, span, std::string(suspicion->message))
            .with_help(std::string(suspicion->help));
    } else if (is_cut_at_number(unit, line)) {
        report(diagnostics, Rule::SuspiciousText, unit.span(unit.script.tags[line.tags.begin]),
               "the `#` makes this number a tag, so it is not shown")
            .with_help(R"(to show it, write `\#`)");
    } else if (is_cut_at_address(unit, line)) {
        report(diagnostics, Rule::SuspiciousText, unit.span({line.text.end, line.text.end + 2}),
               "`//` starts a comment, so the rest of this address is lost")
            .with_help(R"(write `\/\/`)");
    } else if (find_any<'['>(text.data(), text.data() + text.size()) == text.data() + text.size()) {
        return;
    } else if (const std::optional<MarkupProblem> problem = find_markup_problem(program, unit, line, holes)) {
        const std::size_t at = text.find(problem->marker);
        report(diagnostics, Rule::BadMarkup,
               at == std::string_view::npos ? span
                                            : unit.span(unit.file.slice_of(text.substr(at, problem->marker.size()))),
               problem->message)
            .with_help(unit.file.text[line.text.end] == '#' && !problem->marker.ends_with(']')
                           ? R"(the `#` starts a tag, which cuts the line short; write `\#`)"
                           : markup_advice(*problem, at != std::string_view::npos));
    }
}

} // namespace plotc::yarn
