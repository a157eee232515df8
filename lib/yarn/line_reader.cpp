// Runs the rules of grammar/yarn, and holds their actions. A rule has an action only where the line is already
// committed to it.
#include "yarn/line_reader.hpp"
#include "grammar/on_slice.hpp"
#include "grammar/yarn/statement.hpp"

#include <tao/pegtl/contrib/analyze.hpp>

namespace plotc::yarn {
namespace rules {

template <class Rule> struct build : nothing<Rule> {};

template <SyntaxProblem S> void note_problem(LineReader& reader, Slice slice) {
    if (reader.problem == SyntaxProblem::None) {
        reader.problem = S;
        reader.problem_at = slice.begin;
    }
}

template <Term::Is What, Sign S = Sign::None> void add_term(LineReader& reader, Slice slice) {
    reader.script.terms.push_back({What, S, 0, slice});
}

void open_call(LineReader& reader, Slice /*slice*/) { reader.argument_counts.push_back(0); }
void count_argument(LineReader& reader, Slice /*slice*/) { ++reader.argument_counts.back(); }
void close_call(LineReader& reader, Slice slice) {
    reader.script.terms.push_back({Term::Is::Call, Sign::None, reader.argument_counts.back(), slice});
    reader.argument_counts.pop_back();
}

template <auto Field, auto Value> void mark(LineReader& reader, Slice /*slice*/) { reader.statement.*Field = Value; }
template <Slice Statement::*Field> void keep(LineReader& reader, Slice slice) { reader.statement.*Field = slice; }

void keep_text(LineReader& reader, Slice slice) {
    reader.statement.text =
        reader.file.slice_of(trim_end(trim_start(reader.file.view(slice), is_any_space), is_any_space));
    reader.statement.terms = reader.take_terms();
}

void keep_condition(LineReader& reader, Slice /*slice*/) { reader.statement.condition = reader.take_terms(); }
void keep_tag(LineReader& reader, Slice slice) { reader.script.tags.push_back(slice); }
void keep_comment(LineReader& reader, Slice slice) { reader.comment = slice; }

void keep_command(LineReader& reader, Slice slice) {
    reader.statement.whole = slice;
    if (reader.statement.is != Is::Command) {
        reader.statement.terms = reader.take_terms();
    }
}

void note_odd_escape(LineReader& reader, Slice slice) {
    reader.odd_escape = reader.odd_escape.empty() ? Slice{slice.begin - 1, slice.begin} : reader.odd_escape;
}

// clang-format off
template <SyntaxProblem S> struct build<problem<S>> : on_slice<note_problem<S>> {};
template <> struct build<problem<Problem::TooDeep>> : on_slice<note_problem<SyntaxProblem::TooDeep>> {};

template <> struct build<variable>       : on_slice<add_term<Term::Is::Variable>> {};
template <> struct build<number_literal> : on_slice<add_term<Term::Is::Number>> {};
template <> struct build<bool_literal>   : on_slice<add_term<Term::Is::Bool>> {};
template <> struct build<string_literal> : on_slice<add_term<Term::Is::String>> {};
template <> struct build<member>         : on_slice<add_term<Term::Is::Member>> {};
template <> struct build<placeholder>    : on_slice<add_term<Term::Is::Placeholder>> {};
template <> struct build<arguments>      : on_slice<open_call> {};
template <> struct build<argument>       : on_slice<count_argument> {};
template <> struct build<call>           : on_slice<close_call> {};
template <Sign S, class Mark, class Operand>
struct build<operation<S, Mark, Operand>> : on_slice<add_term<Term::Is::Operation, S>> {};

template <Is What, class Rule> struct build<makes<What, Rule>> : on_slice<mark<&Statement::is, What>> {};
template <Sign S, char C> struct build<compound<S, C>> : on_slice<mark<&Statement::assigns, S>> {};
template <> struct build<once_word>    : on_slice<mark<&Statement::once, true>> {};
template <> struct build<condition>    : on_slice<keep_condition> {};
template <> struct build<guard>        : on_slice<keep<&Statement::guard_text>> {};
template <> struct build<target>       : on_slice<keep<&Statement::name>> {};
template <> struct build<set_variable> : on_slice<keep<&Statement::name>> {};
template <> struct build<new_name>     : on_slice<keep<&Statement::name>> {};
template <> struct build<type_name>    : on_slice<keep<&Statement::text>> {};
template <> struct build<prose_text>   : on_slice<keep_text> {};
template <> struct build<command_text> : on_slice<keep_text> {};
template <> struct build<command>      : on_slice<keep_command> {};
template <> struct build<enum_case>    : on_slice<keep_command> {};
template <> struct build<tag_text>     : on_slice<keep_tag> {};
template <> struct build<comment>      : on_slice<keep_comment> {};
template <> struct build<odd_escape>   : on_slice<note_odd_escape> {};
// clang-format on

} // namespace rules

namespace {

/// Gives how many bytes the rule took.
template <class Rule> std::uint32_t apply_rule(LineReader& reader, std::string_view text) {
    namespace pegtl = tao::pegtl;
    pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf, const char*> input(text.data(), text.size(), "");
    pegtl::parse<Rule, rules::build>(input, reader);
    return static_cast<std::uint32_t>(input.current() - text.data());
}

} // namespace

void LineReader::read(Expecting what, Slice rest) {
    statement = {};
    comment = odd_escape = {};
    problem = SyntaxProblem::None;
    const std::size_t first_term = taken_terms = static_cast<std::uint32_t>(script.terms.size());
    const auto first_tag = static_cast<std::uint32_t>(script.tags.size());
    const std::string_view text = file.view(rest);
    const std::uint32_t taken = what == Expecting::Statement ? apply_rule<rules::statement>(*this, text)
                                : what == Expecting::When    ? apply_rule<rules::when_header>(*this, text)
                                                             : apply_rule<rules::statement_in_enum>(*this, text);
    end = rest.begin + taken;
    if (statement.whole.empty() || problem != SyntaxProblem::None) {
        statement.whole = file.slice_of(trim(file.view({rest.begin, comment.empty() ? end : comment.begin})));
    }
    if (problem != SyntaxProblem::None) {
        script.terms.resize(first_term);
        script.tags.resize(first_tag);
        statement.terms = statement.condition = {};
    }
    statement.tags = {first_tag, static_cast<std::uint32_t>(script.tags.size())};
}

/// Yarn's names also take in everything from kana upwards, emoji and full-width punctuation included.
std::string_view called_name(std::string_view call) { return take_while(call, is_identifier_part); }

std::size_t count_grammar_problems() {
    return tao::pegtl::analyze<tao::pegtl::sor<rules::statement_in_enum, rules::when_header>>();
}

} // namespace plotc::yarn
