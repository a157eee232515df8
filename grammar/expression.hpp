// Expressions, loosest first. Each operator's rule ends after its last operand, so actions see them in postfix order.
#pragma once

#include "grammar/trailer.hpp"
#include "plotc/bundle.hpp"

namespace plotc::grammar {

struct expression;

/// Looks ahead, inside braces: a colon ends the expression that starts here. Without one, `{if - 1}` is a placeholder
/// with a variable named `if`. Parsing to find out would take twice as long for each level of nesting.
struct colon_ahead : behaves_like<success> {
    template <class Input> static bool match(Input& in) {
        std::size_t braces = 0;
        int brackets = 0;
        bool is_quoted = false;
        for (std::string_view rest(in.current(), in.size()); !rest.empty(); rest.remove_prefix(1)) {
            if (rest.front() == '\\' && rest.size() > 1) {
                rest.remove_prefix(1);
            } else if (rest.front() == '{' && is_quoted) {
                ++braces;
            } else if (braces > 0) {
                braces -= rest.front() == '}' ? 1U : 0U;
            } else if (rest.front() == '"') {
                is_quoted = !is_quoted;
            } else if (!is_quoted && (rest.front() == '(' || rest.front() == ')')) {
                brackets += rest.front() == '(' ? 1 : -1;
            } else if (!is_quoted &&
                       (rest.front() == '{' || rest.front() == '}' || (rest.front() == ',' && brackets == 0))) {
                return false;
            } else if (!is_quoted && (rest.front() == ':' || rest.starts_with("："))) {
                return true;
            }
        }
        return false;
    }
};

// clang-format off
/// Where a list of arguments or placeholders begins.
struct opening : success {};

struct code_point_digits : rep_min_max<1, 6, xdigit> {};
struct code_point : seq<string<'u', '{'>, expect<seq<code_point_digits, one<'}'>>, Problem::CodePoint>> {};
/// A backslash before anything else is text.
struct escape     : seq<one<'\\'>, opt<sor<code_point, one<'\\', '{', '}', '[', '#', '/', ':', '"', 'n'>>>> {};

struct placeholder;

/// Up to its closing brace a form is all words: it holds no tag, comment or closing quote.
struct count_sign : one<'#'> {};
struct form_text  : star<sor<run_without<'\\', '{', '}', '#'>, escape, count_sign, seq<at<one<'{'>>, nested<placeholder>>>> {};
struct form_key   : sor<seq<one<'='>, opt<one<'-'>>, digits, opt<fraction>>, place_name> {};
struct form_start : seq<form_key, gap, expect<one<'{'>, Problem::FormOpening>> {};
struct form_end   : seq<one<'}'>, gap> {};
struct form       : seq<form_start, form_text, expect<form_end, Problem::FormClosing>> {};
struct forms_end  : one<'}'> {};
struct forms      : seq<expect<form, Problem::FormKey>, star<form>, expect<forms_end, Problem::NextForm>> {};

struct chooser_comma : seq<gap, expect<one<','>, Problem::ChooserComma>, gap> {};
struct offset  : seq<TAO_PEGTL_STRING("offset:"), gap, expect<rep_min_max<1, 9, digit>, Problem::Offset>, gap> {};
struct chooser : sor<seq<sor<PLOTC_KEYWORD("plural"), PLOTC_KEYWORD("selectordinal")>, chooser_comma, opt<offset>>,
                     seq<PLOTC_KEYWORD("select"), chooser_comma>> {};

struct braced_value : seq<one<'{'>, gap, expect<expression, Problem::Value>, gap> {};
struct plain_placeholder : seq<braced_value, expect<one<'}'>, Problem::ClosingBrace>> {};
/// All of `{gold}`, or what comes before the forms of `{gold, plural, one {# coin} other {# coins}}`.
struct placeholder_head : seq<braced_value,
    sor<seq<one<','>, gap, expect<chooser, Problem::Chooser>>, expect<one<'}'>, Problem::ClosingBrace>>> {};

/// Varying text: `{if met: You again | Halt}` and `{cycle: tick | tock}`. A part is words as a form is.
struct part_text  : star<sor<run_without<'\\', '{', '}', '#', '|'>, string<'\\', '|'>, escape, count_sign, seq<at<one<'{'>>, nested<placeholder>>>> {};
struct part_bar   : seq<one<'|'>, star<whitespace>> {};
struct parts_end  : one<'}'> {};
struct part_colon : seq<gap, sor<one<':'>, utf8::one<U'：'>>, star<whitespace>> {};
struct order_word : sor<PLOTC_KEYWORD("sequence"), PLOTC_KEYWORD("cycle"), PLOTC_KEYWORD("shuffle")> {};
struct if_word    : PLOTC_KEYWORD("if") {};
struct order_head : seq<one<'{'>, gap, order_word, part_colon> {};
struct if_head    : seq<one<'{'>, gap, if_word, gap, not_at<part_colon>, colon_ahead,
                        expect<expression, Problem::Value>, gap, expect<part_colon, Problem::ClosingBrace>> {};
struct varying_text : seq<sor<seq<order_head, part_text, star<part_bar, part_text>>,
                              seq<if_head, part_text, opt<part_bar, part_text, forbid<one<'|'>, Problem::ThirdPart>>>>,
                          expect<parts_end, Problem::PartsClosing>> {};

struct placeholder : sor<varying_text, seq<placeholder_head, sor<after<'}'>, forms>>> {};

struct quoted_text : star<sor<run_without<'"', '\\', '{'>, escape, seq<at<one<'{'>>, nested<placeholder>>>> {};
struct quoted      : seq<one<'"'>, quoted_text, expect<one<'"'>, Problem::ClosingQuote>> {};

struct string_literal : seq<at<one<'"'>>, opening, quoted> {};
struct number_literal : seq<numeral, forbid<name_part, Problem::NumberEnd>> {};

struct and_word : PLOTC_KEYWORD("and") {};
struct or_word  : PLOTC_KEYWORD("or") {};
struct not_word : PLOTC_KEYWORD("not") {};
struct in_word  : PLOTC_KEYWORD("in") {};
struct value_name : seq<not_at<sor<and_word, or_word, not_word>>, name> {};
struct variable   : value_name {};

/// `instance.local` or `Enum.Case`. An instance's name may hold `-`, which is a minus only after a plain number.
struct owner  : seq<not_at<digits, not_at<name_part>>, plus<name_part>, rep_max<16, one<'-'>, plus<name_part>>> {};
struct member : seq<owner, one<'.'>, name> {};

struct closing_parenthesis : seq<gap, expect<one<')'>, Problem::ClosingParenthesis>> {};
struct inner : nested<expect<expression, Problem::Value>> {};
struct group : seq<one<'('>, gap, inner, closing_parenthesis> {};

/// These two take a link or an id, which need not read as an expression: `seen(3f2b8c1e-77aa)`.
struct place_argument : link {};
struct takes_place : seq<sor<PLOTC_KEYWORD("visits"), PLOTC_KEYWORD("seen")>, padded<'('>> {};
struct place_call  : seq<at<takes_place, link, gap, one<')'>>, takes_place, opening, place_argument, closing_parenthesis> {};
struct given_values : seq<padded<'('>, opening, opt<not_at<one<')'>>, list<inner, padded<','>>>, closing_parenthesis> {};
struct plain_call  : seq<value_name, given_values> {};
struct call        : sor<place_call, plain_call> {};

struct primary : sor<member, number_literal, string_literal, group, call, variable> {};

template <Op O, class Sign, class Operand> struct operation : seq<Sign, gap, expect<Operand, Problem::Value>> {};
template <class Operand, class... Operations> struct chain : seq<Operand, star<gap, sor<Operations...>>> {};

struct unary : sor<operation<Op::Negate, one<'-'>, nested<unary>>, primary> {};

struct product : chain<unary,
    operation<Op::Multiply, one<'*'>, unary>,
    operation<Op::Divide, seq<not_at<comment_sign>, one<'/'>>, unary>,
    operation<Op::Remainder, one<'%'>, unary>> {};

struct sum : chain<product,
    operation<Op::Add, one<'+'>, product>,
    operation<Op::Subtract, one<'-'>, product>> {};

struct comparison : chain<sum,
    operation<Op::Equal, two<'='>, sum>,
    operation<Op::NotEqual, string<'!', '='>, sum>,
    operation<Op::LessEqual, string<'<', '='>, sum>,
    operation<Op::GreaterEqual, string<'>', '='>, sum>,
    operation<Op::Less, one<'<'>, sum>,
    operation<Op::Greater, one<'>'>, sum>,
    operation<Op::In, in_word, sum>,
    operation<Op::NotIn, seq<not_word, gap, in_word>, sum>> {};

struct negation : sor<operation<Op::Not, not_word, nested<negation>>, comparison> {};

/// Stands between the operands of `and` and `or`, where the right one may be skipped.
template <Op O, class Word> struct shortcut : Word {};
struct conjunction : chain<negation, operation<Op::And, shortcut<Op::And, and_word>, negation>> {};
struct expression  : chain<conjunction, operation<Op::Or, shortcut<Op::Or, or_word>, conjunction>> {};
// clang-format on

} // namespace plotc::grammar
