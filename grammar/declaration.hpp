// The lines above a .dlg file's first node.
#pragma once

#include "grammar/expression.hpp"

namespace plotc::grammar {

// clang-format off
struct colon  : seq<gap, expect<one<':'>, Problem::Colon>, gap> {};
struct equals : seq<gap, expect<one<'='>, Problem::Equals>, gap> {};

struct new_word   : PLOTC_KEYWORD("new") {};
struct old_word   : PLOTC_KEYWORD("old") {};
struct state_of   : seq<PLOTC_KEYWORD("state"), gap, PLOTC_KEYWORD("of")> {};
struct set_of_word : seq<PLOTC_KEYWORD("set"), gap, PLOTC_KEYWORD("of")> {};
struct type_prefix : seq<sor<seq<sor<new_word, old_word>, at<gap, PLOTC_KEYWORD("actor")>>, state_of, set_of_word>> {};
struct type_name  : name {};
struct low_bound  : signed_numeral {};
struct high_bound : signed_numeral {};
struct bounds     : seq<at<opt<signed_numeral>, gap, two<'.'>>, opt<low_bound>, gap, two<'.'>, opt<gap, high_bound>> {};
struct type       : seq<opt<type_prefix, gap>, expect<type_name, Problem::Type>, opt<gap, bounds>> {};

/// An actor, link, state or asset is given by its name, which need not read as an expression: `Base Layer.Idle`.
struct bare_word : plus<sor<name_part, one<'.', '-', '|'>, seq<not_at<comment_sign>, one<'/'>>>> {};
struct bare_name : list<bare_word, plus<whitespace>> {};
template <class End> struct value_until
    : sor<attempt<seq<expression, End>>, attempt<seq<bare_name, End>>, expect<expression, Problem::Value>> {};
struct value : value_until<at_trailer> {};

/// Parameters, cases, states and overrides are the items of their declaration.
struct item_start : success {};
struct item_name  : name {};
struct parameters_end : success {};

struct expose        : seq<PLOTC_KEYWORD("expose"), at<gap, name>> {};
struct default_value : value_until<at<gap, one<',', ')'>>> {};
struct parameter  : seq<item_start, opt<expose, gap>, expect<item_name, Problem::Name>, colon, type, opt<padded<'='>, default_value>> {};
struct parameters : seq<padded<'('>, opt<not_at<one<')'>>, list<parameter, padded<','>>>, closing_parenthesis, parameters_end> {};

struct case_number : signed_numeral {};
struct enum_case : seq<item_start, expect<item_name, Problem::Name>, opt<padded<'='>, expect<case_number, Problem::Value>>> {};

struct declared_name  : value_name {};
struct declared_place : place_name {};
struct named       : expect<declared_name, Problem::Name> {};
struct named_place : expect<declared_place, Problem::Name> {};

struct speaker_word  : word_of<character<is_speaker_part>, character<is_speaker_part>> {};
struct speaker_words : list<speaker_word, gap> {};
struct quoted_speaker : star<sor<run_without<'"', '\\'>, seq<one<'\\'>, opt<any>>>> {};
struct speaker_name  : sor<seq<one<'"'>, quoted_speaker, expect<one<'"'>, Problem::ClosingQuote>>, speaker_words> {};
struct shown_name    : seq<string_literal> {};
struct speaker       : seq<expect<speaker_name, Problem::Name>, opt<gap, shown_name>> {};

struct path       : star<not_one<'"'>> {};
struct quoted_path : expect<seq<one<'"'>, path, expect<one<'"'>, Problem::ClosingQuote>>, Problem::Quoted> {};
struct target     : place_name {};

struct typed       : opt<padded<':'>, type> {};
struct initialised : seq<named, typed, equals, value> {};

template <Declares D, class Word> struct declaring : Word {};
template <Declares D, class Word, class... Rest> struct declaration_of : seq<declaring<D, Word>, gap, Rest...> {};

struct declaration : seq<expect<sor<
    declaration_of<Declares::Dialogue, PLOTC_KEYWORD("dialogue"), named_place>,
    declaration_of<Declares::Player,   PLOTC_KEYWORD("player"),   speaker>,
    declaration_of<Declares::Npc,      PLOTC_KEYWORD("npc"),      speaker>,
    declaration_of<Declares::Enum,     PLOTC_KEYWORD("enum"),     named, equals, list<enum_case, padded<','>>>,
    declaration_of<Declares::Var,      PLOTC_KEYWORD("var"),      initialised>,
    declaration_of<Declares::Local,    PLOTC_KEYWORD("local"),    initialised>,
    declaration_of<Declares::Let,      PLOTC_KEYWORD("let"),      named, opt<parameters>, typed, equals, value>,
    declaration_of<Declares::Param,    PLOTC_KEYWORD("param"),    named, sor<seq<padded<':'>, type, opt<padded<'='>, value>>, seq<equals, value>>>,
    declaration_of<Declares::Extern,   PLOTC_KEYWORD("extern"),   named, colon, type>,
    declaration_of<Declares::Command,  PLOTC_KEYWORD("command"),  named, opt<parameters>>,
    declaration_of<Declares::Function, PLOTC_KEYWORD("function"), named, opt<parameters>, colon, type>,
    declaration_of<Declares::Actor,    PLOTC_KEYWORD("actor"),    named>,
    declaration_of<Declares::Assets,   PLOTC_KEYWORD("assets"),   named, equals, quoted_path>,
    declaration_of<Declares::Instance, PLOTC_KEYWORD("instance"), named_place, equals, expect<target, Problem::Name>>,
    declaration_of<Declares::Animator, PLOTC_KEYWORD("animator"), named, opt<padded<'='>, quoted_path>>,
    declaration_of<Declares::Drive,    PLOTC_KEYWORD("drive"),    named, colon, type, gap, expect<PLOTC_KEYWORD("by"), Problem::By>, gap, expect<target, Problem::Name>>
    >, Problem::Declaration>, trailer<>> {};

/// Under `instance`: `param = value` or `id.parameter = value`.
struct overridden    : link {};
struct override_line : seq<item_start, expect<overridden, Problem::Name>, equals, value, trailer<>> {};

/// Under `animator`: a layer, a machine or a state, named as freely as Unity allows.
struct state_name : plus<not_at<comment_sign>, any> {};
struct state_line : seq<item_start, state_name, trailer<>> {};

/// Under `drive`: `state = value` or `else = value`.
struct driving_state : sor<seq<one<'"'>, star<not_one<'"'>>, one<'"'>>, plus<not_at<comment_sign>, not_one<'='>>> {};
struct drive_line    : seq<item_start, expect<driving_state, Problem::Name>, equals, value, trailer<>> {};
// clang-format on

} // namespace plotc::grammar
