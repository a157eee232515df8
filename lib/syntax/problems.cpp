#include "syntax/problems.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "syntax/habits.hpp"
#include "syntax/typos.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

using grammar::Problem;

std::string_view form_of(Declares declares) {
    switch (declares) {
    case Declares::Dialogue: return "dialogue gate";
    case Declares::Player: return "player Hero \"Shown name\"";
    case Declares::Npc: return "npc Guard \"Gate guard\"";
    case Declares::Enum: return "enum Mood = Calm, Angry";
    case Declares::Var: return "var gold: int = 0";
    case Declares::Local: return "local opened: bool = false";
    case Declares::Let: return "let rich = gold > 100";
    case Declares::Param: return "param coins: int = 20";
    case Declares::Extern: return "extern hour: int";
    case Declares::Command: return "command OpenDoor(door: actor, seconds: float = 1)";
    case Declares::Function: return "function has_item(item: string): bool";
    case Declares::Actor: return "actor Gate";
    case Declares::Assets: return "assets Clip = \"Audio/*.wav\"";
    case Declares::Instance: return "instance big_chest = chest";
    case Declares::Animator: return "animator Hero = \"Hero.controller\"";
    case Declares::Drive: return "drive stance: Stance by Hero";
    case Declares::Unknown: break;
    }
    return "var gold = 0";
}

struct Wording {
    std::string_view wanted;
    std::string_view help;
    char opener = 0; ///< Set if the problem is that this was never closed.
};

Wording wording_of(Problem problem) {
    constexpr std::string_view forms_help = "forms are written `{gold, plural, one {# coin} other {# coins}}`";
    switch (problem) {
    case Problem::Value: return {"a value", "write a number, a name, or text in quotes"};
    case Problem::NumberEnd: return {"the end of the number", "a name cannot start with a digit; text goes in quotes"};
    case Problem::ClosingParenthesis: return {"`)`", "add the `)`", '('};
    case Problem::ClosingBrace:
        return {"`}`", "close the placeholder with `}`; to show a brace to the player, write `\\{`", '{'};
    case Problem::Chooser:
        return {"`plural`, `selectordinal` or `select`",
                "forms are written `{gold, plural, one {# coin} other {# coins}}`; to show a brace to the player, "
                "write `\\{`"};
    case Problem::ChooserComma: return {"`,`", forms_help};
    case Problem::Offset: return {"a whole number", "write how many to take off the number, as in `offset:1`"};
    case Problem::FormKey: return {"the name of a form", forms_help};
    case Problem::FormOpening: return {"`{`", "a form is one name, and its words in braces, as in `one {# coin}`"};
    case Problem::FormClosing:
        return {"`}`", "close the form with `}`, and all the forms with another; they stand on one line", '{'};
    case Problem::NextForm:
        return {"another form or `}`", "put only spaces between forms, and a second `}` after the last one"};
    case Problem::PartsClosing:
        return {"`}`", "close it with `}` after its last part; all the parts stand on one line", '{'};
    case Problem::ThirdPart:
        return {"`}`",
                "an `{if` has one part for when it holds and one for when it does not; put another `{if` inside the "
                "second, or write `\\|` to show a bar"};
    case Problem::ClosingBracket: return {"`]`", "close the guard with `]`; if this is prose, write `\\[`", '['};
    case Problem::ClosingQuote:
        return {"a closing quote", "add the closing `\"`; a quote inside the text is written `\\\"`", '"'};
    case Problem::CodePoint: return {"the number of a Unicode character", "write it in hexadecimal, as in `\\u{20}`"};
    case Problem::AfterLink:
        return {"the end of the link", "a link is `node`, `graph` or `graph.node`, with no spaces"};
    case Problem::AfterQuote:
        return {"`,` or the end of the line",
                "put the whole argument in quotes, and write a quote inside it as `\\\"`"};
    case Problem::Link: return {"the name of a node", "write where to go, as in `-> cellar` or `-> END`"};
    case Problem::NodeName:
        return {"a name for the node", "a node starts like `== cellar`; if this is prose, write `\\==`"};
    case Problem::AfterNodeName:
        return {"the end of the node's name",
                "a name is one word of letters, digits, `_` and `-`, as in `== wine_cellar`"};
    case Problem::Command:
        return {"a command", "each line of a .plot is a command, as in `Delay:1.5`; a note starts with `//`"};
    case Problem::CommandColon: return {"`:`", "put a colon between a command and its arguments, as in `Delay: 1.5`"};
    case Problem::Variable:
        return {"a variable", "an assignment is written `~ gold = 10`; if this is prose, write `\\~`"};
    case Problem::AssignmentSign:
        return {"`=`, `+=` or `-=`", "an assignment is written `~ gold = 10`; if this is prose, write `\\~`"};
    case Problem::Name: return {"a name", ""};
    case Problem::Type: return {"a type", ""};
    case Problem::Colon: return {"`:` and a type", ""};
    case Problem::Equals: return {"`=`", ""};
    case Problem::Quoted: return {"a path in quotes", ""};
    case Problem::By: return {"`by` and an animator", ""};
    default: return {"the end of the line", "remove what is left over; a note starts with a space and `//`"};
    }
}

std::string usual_form(const LineState& state, LineRule rule) {
    if (rule == LineRule::Override) {
        return "an override is written like `coins = 50`, or `id.parameter = 50`";
    }
    if (rule == LineRule::NodeHeader) {
        return "parameters are written like `== sell(item: string, cost: int = 1)`";
    }
    if (rule == LineRule::Declaration && state.declaration.declares == Declares::Let &&
        state.declaration.has_brackets) {
        return "parameters are written like `let price(base: int) = base - charm`";
    }
    if (rule == LineRule::DriveCase) {
        return "write a state and its value, like `Base Layer.Combat = Fighting`, or `else = Normal`";
    }
    return fmt::format("it is written like `{}`", form_of(state.declaration.declares));
}

void describe_unknown_line(const SourceFile& file, Slice token, Diagnostic& diagnostic) {
    if (const std::optional<std::string> keyword = nearest_keyword(file.view(token))) {
        diagnostic.message = fmt::format("`{}` does not start a declaration", file.view(token));
        diagnostic.with_help(did_you_mean(*keyword));
    } else {
        diagnostic.message = "this line is above the first node, and is not a declaration";
        diagnostic.with_help("start a node first, with a line such as `== start`");
    }
}

/// Points at the bracket or quote that is still open at the end of the line.
void describe_unclosed(const SourceFile& file, Slice line, char opener, Diagnostic& diagnostic) {
    const std::string_view text = file.view(line);
    const std::size_t brace = opener == '{' ? last_open_brace(text) : std::string_view::npos;
    const auto at =
        line.begin + static_cast<std::uint32_t>(brace != std::string_view::npos ? brace : text.rfind(opener));
    diagnostic.span = {diagnostic.span.file, {at, at + 1}};
    diagnostic.message = fmt::format("this `{}` is never closed", opener);
    for (Slice rest{at, line.end}; opener == '"' && !rest.empty(); rest.begin += first_point(file.view(rest)).size) {
        if (is_curly_quote(first_point(file.view(rest)).value) && explain_typo(file, rest, diagnostic)) {
            return;
        }
    }
}

} // namespace

std::optional<std::string> nearest_keyword(std::string_view word) {
    static const std::vector<std::string> keywords{"dialogue", "player",   "npc",      "enum",    "var",      "local",
                                                   "let",      "param",    "extern",   "command", "function", "actor",
                                                   "assets",   "instance", "animator", "drive"};
    return nearest_name(word, keywords);
}

Diagnostic describe_problem(const LineState& state, LineRule rule, Slice line) {
    const SourceFile& file = state.file;
    const std::uint32_t at = std::min(state.problem_at, line.end); // it may lie in the whitespace that ends the line
    const std::string_view rest = file.view({at, line.end});
    const bool at_end = trim(rest).empty() || (rest.starts_with("//") && at > line.begin && file.text[at - 1] <= ' ');
    const std::string_view word = take_while(rest, is_name_part);
    const Slice token = file.slice_of(word.empty() ? rest.substr(0, at_end ? 0 : first_point(rest).size) : word);
    Diagnostic diagnostic{Rule::Syntax, {state.ast.file, token}};
    switch (state.problem) {
    case Problem::TooDeep:
        diagnostic.rule = Rule::Limit;
        diagnostic.message = "this expression is nested more than 128 levels deep";
        return diagnostic.with_help("name parts of it with `let`");
    case Problem::SecondGuard:
        diagnostic.message = "a statement takes only one guard";
        return diagnostic.with_help(
            "join them, as in `[if a and b]` or `[once if a]`, or put the second in a block under the first");
    case Problem::MisplacedSigil:
        diagnostic.message = fmt::format("`{}` must be the first thing on its line", file.view(token));
        return diagnostic.with_help(fmt::format(
            "a guard goes after it, as in `{0} [if ready] Go`; if this is prose, write `\\{0}`", file.view(token)));
    case Problem::Declaration:
        describe_unknown_line(file, token, diagnostic);
        explain_habit(state, line, diagnostic);
        return diagnostic;
    default: break;
    }
    const Wording wording = wording_of(state.problem);
    diagnostic.help = wording.help.empty() ? usual_form(state, rule) : std::string(wording.help);
    if (at_end && wording.opener != 0) {
        describe_unclosed(file, line, wording.opener, diagnostic);
        return diagnostic;
    }
    diagnostic.message = at_end ? fmt::format("the line ends where {} is needed", wording.wanted)
                                : fmt::format("found `{}` where {} is needed", file.view(token), wording.wanted);
    if (explain_habit(state, line, diagnostic)) {
        return diagnostic;
    }
    if (state.problem == Problem::Command && rest.starts_with('@') &&
        is_name_start(first_point(rest.substr(1)).value)) {
        diagnostic.with_help("leave out the `@`: every line of a .plot is a command").with_fix(token, "");
    } else if (rest.starts_with('=') && !rest.starts_with("==") && wording.opener != 0) {
        diagnostic.with_help("to compare two values, write `==`");
    } else if (state.problem == Problem::LineEnd && state.declaration.declares == Declares::Extern &&
               rule == LineRule::Declaration && rest.starts_with('=')) {
        diagnostic.with_help("the game gives an `extern` its value; for one that the story owns, write `var`");
    } else if (!at_end && (rule != LineRule::NodeHeader || !is_ascii(file.view(token))) &&
               explain_typo(file, {token.begin, token.begin + first_point(rest).size}, diagnostic) &&
               state.problem == Problem::Command) {
        diagnostic.fix.clear(); // the line may be no command at all
    }
    return diagnostic;
}

} // namespace plotc
