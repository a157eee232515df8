// Yarn's expressions, tightest first. `not` binds as tightly as `-`, and `and`, `or` and `xor` share one level.
#pragma once

#include "grammar/characters.hpp"
#include "grammar/yarn/kinds.hpp"

namespace plotc::yarn::rules {

using namespace plotc::grammar; // NOLINT(google-build-using-namespace): the grammar should read as a grammar

struct expression;

// clang-format off
struct name_part : character<is_identifier_part> {};
struct name      : seq<not_at<digit>, name_part, characters<is_identifier_part>> {};
template <class Spelling> struct whole_word : seq<Spelling, not_at<name_part>> {};

struct comment_sign : two<'/'> {};
struct command_end  : two<'>'> {};

struct variable_name  : seq<one<'$'>, expect<name, SyntaxProblem::Variable>> {};
struct variable       : variable_name {};
struct number_literal : seq<digits, opt<fraction>, forbid<sor<name_part, one<'.'>>, SyntaxProblem::Number>> {};
struct bool_literal   : sor<PLOTC_KEYWORD("true"), PLOTC_KEYWORD("false")> {};
struct string_literal : seq<one<'"'>, star<sor<run_without<'"', '\\'>, seq<one<'\\'>, opt<any>>>>,
                            expect<one<'"'>, SyntaxProblem::ClosingQuote>> {};
struct member         : seq<opt<name>, one<'.'>, name> {};

struct inner     : nested<expect<expression, SyntaxProblem::Value>> {};
struct closing   : seq<gap, expect<one<')'>, SyntaxProblem::ClosingParenthesis>> {};
struct group     : seq<one<'('>, gap, inner, closing> {};
struct arguments : padded<'('> {};
struct argument  : inner {};
struct call      : seq<name, arguments, opt<not_at<one<')'>>, list<argument, padded<','>>>, closing> {};

struct primary : sor<variable, number_literal, string_literal, bool_literal, group, call, member> {};

template <Sign S, class Mark, class Operand> struct operation : seq<Mark, gap, expect<Operand, SyntaxProblem::Value>> {};
template <class Operand, class... Operations> struct chain : seq<Operand, star<gap, sor<Operations...>>> {};

struct unary : sor<
    operation<Sign::Negate, one<'-'>, nested<unary>>,
    operation<Sign::Not, sor<one<'!'>, PLOTC_KEYWORD("not")>, nested<unary>>,
    primary> {};

struct product : chain<unary,
    operation<Sign::Multiply, one<'*'>, unary>,
    operation<Sign::Divide, seq<not_at<comment_sign>, one<'/'>>, unary>,
    operation<Sign::Remainder, one<'%'>, unary>> {};

struct sum : chain<product,
    operation<Sign::Add, one<'+'>, product>,
    operation<Sign::Subtract, one<'-'>, product>> {};

struct comparison : chain<sum,
    operation<Sign::LessEqual, sor<string<'<', '='>, PLOTC_KEYWORD("lte")>, sum>,
    operation<Sign::GreaterEqual, sor<string<'>', '='>, PLOTC_KEYWORD("gte")>, sum>,
    operation<Sign::Less, sor<one<'<'>, PLOTC_KEYWORD("lt")>, sum>,
    operation<Sign::Greater, sor<seq<one<'>'>, not_at<gap, eof>, not_at<one<'>'>>>, PLOTC_KEYWORD("gt")>, sum>> {};

struct equality : chain<comparison,
    operation<Sign::Equal, sor<two<'='>, PLOTC_KEYWORD("is"), PLOTC_KEYWORD("eq")>, comparison>,
    operation<Sign::NotEqual, sor<string<'!', '='>, PLOTC_KEYWORD("neq")>, comparison>> {};

struct expression : chain<equality,
    operation<Sign::And, sor<two<'&'>, PLOTC_KEYWORD("and")>, equality>,
    operation<Sign::Or, sor<two<'|'>, PLOTC_KEYWORD("or")>, equality>,
    operation<Sign::Xor, sor<one<'^'>, PLOTC_KEYWORD("xor")>, equality>> {};

struct value       : seq<gap, expect<expression, SyntaxProblem::Value>, gap> {};
struct placeholder : seq<one<'{'>, value, expect<one<'}'>, SyntaxProblem::ClosingBrace>> {};
// clang-format on

} // namespace plotc::yarn::rules
