// One statement of a Yarn node, and the `when:` header. Prose runs to the end of its line; after a `<<...>>`, the same
// line may hold another statement.
#pragma once

#include "grammar/yarn/expression.hpp"

namespace plotc::yarn::rules {

using Is = StatementKind;

// clang-format off
template <Is What, class Rule = success> struct makes : Rule {};

struct command_start : two<'<'> {};
struct finish        : seq<gap, expect<command_end, SyntaxProblem::CommandEnd>> {};
/// `<<jump-high>>` and `<<settle>>` are the game's own commands, and so is a bare `<<jump>>`.
template <class Word> struct alone  : seq<Word, at<gap, command_end>> {};
template <class Word> struct before : seq<Word, at<sor<whitespace, one<'(', '$', '!', '{', '"'>>>, gap, not_at<command_end>> {};

struct condition  : value {};
struct if_clause  : seq<whole_word<TAO_PEGTL_STRING("if")>, condition> {};
struct once_word  : PLOTC_KEYWORD("once") {};
struct once_clause : seq<at<once_word, gap, sor<command_end, PLOTC_KEYWORD("if")>>, once_word, gap, opt<if_clause>> {};

struct comment  : seq<comment_sign, star<any>> {};
struct tag_text : run_without<' ', '\t', '#', '<'> {};
struct tag      : seq<one<'#'>, gap, expect<tag_text, SyntaxProblem::Tag>> {};
struct guard    : seq<command_start, gap, expect<sor<if_clause, once_clause>, SyntaxProblem::CommandAfterText>, finish> {};

struct odd_escape : success {};
struct escape     : seq<one<'\\'>, sor<one<'\\', '<', '>', '{', '}', '#', '/', '[', ']', ':'>, odd_escape>> {};
template <char C> struct lone : seq<one<C>, not_at<one<C>>> {};
struct prose_text : star<sor<run_without<'#', '{', '\\', '<', '/'>, placeholder, escape, lone<'<'>, lone<'/'>>> {};
struct tags       : star<tag, gap> {};
struct prose      : seq<gap, prose_text, tags, opt<guard, gap, tags>, opt<comment>, expect<eof, SyntaxProblem::AfterText>> {};

struct target      : plus<not_at<sor<whitespace, one<'>', '{', '<', '"', '$'>>>, any> {};
struct destination : expect<sor<placeholder, target>, SyntaxProblem::Target> {};

struct set_variable : variable_name {};
template <Sign S, char C> struct compound : string<C, '='> {};
struct assignment_sign : sor<seq<one<'='>, not_at<one<'='>>>, PLOTC_KEYWORD("to"), compound<Sign::Add, '+'>,
    compound<Sign::Subtract, '-'>, compound<Sign::Multiply, '*'>, compound<Sign::Divide, '/'>, compound<Sign::Remainder, '%'>> {};
struct assignment : seq<expect<set_variable, SyntaxProblem::Variable>, gap, expect<assignment_sign, SyntaxProblem::AssignmentSign>, value> {};
struct type_name  : name {};
struct new_name   : name {};

struct command_text : star<sor<run_without<'{', '>', '<'>, placeholder, lone<'>'>, lone<'<'>>> {};

struct built_in : sor<
    seq<makes<Is::Jump, before<TAO_PEGTL_STRING("jump")>>, destination>,
    seq<makes<Is::Set, before<TAO_PEGTL_STRING("set")>>, assignment>,
    makes<Is::If, sor<if_clause, once_clause>>,
    makes<Is::EndIf, PLOTC_KEYWORD("endif")>,
    seq<makes<Is::EndIf, seq<PLOTC_KEYWORD("end"), gap, at<alone<TAO_PEGTL_STRING("if")>>>>, give_up<SyntaxProblem::TwoWords>>,
    seq<makes<Is::ElseIf, PLOTC_KEYWORD("elseif")>, condition>,
    seq<makes<Is::ElseIf, seq<PLOTC_KEYWORD("else"), gap, at<PLOTC_KEYWORD("if")>>>, give_up<SyntaxProblem::TwoWords>>,
    makes<Is::Else, PLOTC_KEYWORD("else")>,
    makes<Is::EndOnce, alone<TAO_PEGTL_STRING("endonce")>>,
    seq<makes<Is::Detour, before<TAO_PEGTL_STRING("detour")>>, destination>,
    makes<Is::Return, alone<TAO_PEGTL_STRING("return")>>,
    makes<Is::Stop, alone<TAO_PEGTL_STRING("stop")>>,
    seq<makes<Is::Call, before<TAO_PEGTL_STRING("call")>>, expect<call, SyntaxProblem::Call>>,
    seq<makes<Is::Declare, before<TAO_PEGTL_STRING("declare")>>, assignment,
        opt<PLOTC_KEYWORD("as"), gap, expect<type_name, SyntaxProblem::Name>>>,
    seq<makes<Is::Enum, before<TAO_PEGTL_STRING("enum")>>, expect<new_name, SyntaxProblem::Name>>,
    makes<Is::EndEnum, alone<TAO_PEGTL_STRING("endenum")>>> {};

struct command : seq<command_start, gap, sor<built_in, seq<makes<Is::Command>, command_text>>, finish> {};

/// Yarn 2 has no enums, so elsewhere `<<case x>>` is the game's own command.
struct enum_case : seq<at<command_start, gap, before<TAO_PEGTL_STRING("case")>>, command_start, gap,
    makes<Is::Case, TAO_PEGTL_STRING("case")>, gap, expect<new_name, SyntaxProblem::Name>, gap, opt<one<'='>, value>, finish> {};

struct statement : sor<
    seq<command, gap, tags>,
    seq<makes<Is::Option, string<'-', '>'>>, prose>,
    seq<makes<Is::Item, string<'=', '>'>>, prose>,
    makes<Is::Comment, seq<comment>>,
    prose> {};

struct statement_in_enum : sor<seq<enum_case, gap>, statement> {};

struct when_header : seq<
    sor<PLOTC_KEYWORD("always"), seq<once_word, gap, opt<if_clause>>, condition>,
    gap, opt<comment>, expect<eof, SyntaxProblem::AfterCondition>> {};
// clang-format on

} // namespace plotc::yarn::rules
