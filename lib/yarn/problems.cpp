// What to tell a writer about a statement that cannot be read.
#include "base/unicode.hpp"
#include "syntax/typos.hpp"
#include "yarn/line_reader.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

struct Advice {
    std::string message;
    std::string help;
};

Advice advise_value(std::string_view word, std::string_view rest) {
    if (word == "null") {
        return {"Yarn has no `null` since version 2", "compare with the first value instead: 0, \"\" or false"};
    }
    if (const std::u32string folded = fold_case(word); !word.empty()) {
        return {fmt::format("`{}` is not a value", word),
                folded == U"true" || folded == U"false"
                    ? "write it in lower case"
                    : fmt::format("a variable is written `${0}`, and text goes in quotes: `\"{0}\"`", word)};
    }
    if (rest.starts_with('{')) {
        return {"braces do not belong inside a test or a formula", "leave them out, as in `<<if $gold > 1>>`"};
    }
    if (rest.starts_with('.') && is_digit(first_point(rest.substr(1)).value)) {
        return {"a number cannot start with a point", "write a 0 before it"};
    }
    if (rest.starts_with('\'')) {
        return {"text goes in double quotes", "write `\"` in place of each `'`"};
    }
    return {"a value is missing here", "write a variable, a number, text in quotes, or true or false"};
}

Advice advise_command_end(const Statement& statement, std::string_view rest) {
    const bool is_link = statement.is == Statement::Is::Jump || statement.is == Statement::Is::Detour;
    if (rest.find(">>") == std::string_view::npos || rest.starts_with("<<")) {
        return {"this `<<` is not closed on its line", "end it with `>>`; a command cannot go on to the next line"};
    }
    if (statement.is == Statement::Is::Else || statement.is == Statement::Is::EndIf) {
        return {"nothing can follow this word in its command", statement.is == Statement::Is::Else
                                                                   ? "write `<<else>>`, or with a test `<<elseif ...>>`"
                                                                   : "write `<<endif>>`"};
    }
    if (rest.starts_with("=>") || rest.starts_with("=<")) {
        return {"these signs are the wrong way round", fmt::format("write `{}=`", rest[1])};
    }
    if (rest.starts_with('=') && statement.is != Statement::Is::Set) {
        return {"a single `=` does not compare", "write `==` or `is`"};
    }
    if (is_link && (rest.starts_with('{') || statement.name.empty())) {
        return {"a title is either written out or computed, not both",
                R"(put all of it in one pair of braces, as in `<<jump {$place + "_night"}>>`)"};
    }
    if (is_link) {
        return {"a node's title is one word", "take out the spaces, here and in the node's `title:`"};
    }
    return {"this does not belong in the command", "check for a missing operator, such as `and`, `==` or `+`"};
}

Advice advise(const LineReader& reader, std::string_view word, std::string_view rest) {
    const Statement& statement = reader.statement;
    switch (reader.problem) {
    case SyntaxProblem::TooDeep: return {"this expression is nested more than 128 deep", "split it, using a variable"};
    case SyntaxProblem::Value: return advise_value(word, rest);
    case SyntaxProblem::Number:
        return {"this is not a number", "write digits, with at most one point between them: `1.5`"};
    case SyntaxProblem::Variable: return {"a variable is needed here", "write `$` and its name, as in `$gold`"};
    case SyntaxProblem::Name: return {"a name is needed here", "write one word that starts with a letter"};
    case SyntaxProblem::Call:
        return {"`call` needs a function", "write it with brackets, as in `<<call save_game()>>`"};
    case SyntaxProblem::Target:
        return {"this is not a node's title",
                "write the title with no quotes, or put a value in braces: `<<jump {$next}>>`"};
    case SyntaxProblem::Tag: return {"this `#` starts a tag, but no tag follows", "to show it, write `\\#`"};
    case SyntaxProblem::ClosingQuote: return {"these quotes are not closed", "end the text with `\"`"};
    case SyntaxProblem::ClosingParenthesis: return {"a `)` is missing here", "close each `(`"};
    case SyntaxProblem::ClosingBrace: return {"a `}` is missing here", "close the `{`; to show a brace, write `\\{`"};
    case SyntaxProblem::AssignmentSign:
        if (rest.starts_with("++") || rest.starts_with("--")) {
            return {fmt::format("Yarn has no `{}`", rest.substr(0, 2)), fmt::format("write `{}= 1`", rest[0])};
        }
        return {"the variable needs a value",
                fmt::format("write `=` and a value after it, as in `<<{} {} = 0>>`",
                            statement.is == Statement::Is::Set ? "set" : "declare", reader.file.view(statement.name))};
    case SyntaxProblem::TwoWords:
        return {"this is one word in Yarn", statement.is == Statement::Is::EndIf ? "write `endif`" : "write `elseif`"};
    case SyntaxProblem::CommandEnd: return advise_command_end(statement, rest);
    case SyntaxProblem::CommandAfterText:
        return {"only `<<if>>` or `<<once>>` can follow text on its line",
                "put this command on a line of its own; to show `<<`, write `\\<\\<`"};
    case SyntaxProblem::AfterCondition:
        return {"this does not belong in the condition", "check for a missing `and` or `==`"};
    default: break;
    }
    if (!statement.guard_text.empty()) {
        return {"only tags can follow a line's condition", "put the condition after all of the text"};
    }
    return {"the `#` before this started a tag, and text cannot follow a tag", "to show a `#`, write `\\#`"};
}

} // namespace

void report_problem(const LineReader& reader, Diagnostics& diagnostics) {
    const SourceFile& file = reader.file;
    const std::string_view rest = trim_start(file.view({reader.problem_at, reader.end}), is_gap);
    const std::string_view word = take_while(rest, is_name_part);
    Advice advice = advise(reader, word, rest);
    const bool is_unclosed = reader.problem == SyntaxProblem::CommandEnd && (rest.empty() || rest.starts_with("<<"));
    const Slice slice = is_unclosed || rest.empty()
                            ? reader.statement.whole
                            : file.slice_of(word.empty() ? rest.substr(0, first_point(rest).size) : word);
    Diagnostic& diagnostic = report(diagnostics, reader.problem == SyntaxProblem::TooDeep ? Rule::Limit : Rule::Syntax,
                                    {reader.script.file, slice}, std::move(advice.message))
                                 .with_help(std::move(advice.help));
    if (is_curly_quote(first_point(rest).value)) {
        diagnostic.message = "text goes in straight quotes, and these are curly";
        diagnostic.with_help("write `\"` in place of each");
    } else if (reader.problem == SyntaxProblem::TwoWords) {
        const std::string_view before = trim_end(file.view({reader.statement.whole.begin, slice.begin}), is_gap);
        diagnostic.with_fix({file.slice_of(before).end, slice.begin}, "");
    }
}

} // namespace plotc::yarn
