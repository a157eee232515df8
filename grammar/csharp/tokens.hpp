// C# as a run of tokens. Its one hard job is to tell code from comments and strings; lib/game reads the tokens.
//
// No rule backtracks further than a few bytes, and each string or comment ends at the end of the input at the latest,
// so any bytes at all are read in linear time.
#pragma once

#include "grammar/characters.hpp"

namespace plotc::csharp::rules {

using namespace plotc::grammar; // NOLINT(google-build-using-namespace): the grammar should read as a grammar

struct any_string;

// clang-format off
struct never_closed : success {};
template <class End> struct closing : sor<End, never_closed> {};

struct rest_of_line  : opt<run_without<'\n', '\r'>> {};
struct comment_end   : string<'*', '/'> {};
struct block_comment : seq<string<'/', '*'>, star<sor<run_without<'*'>, seq<not_at<comment_end>, any>>>, closing<comment_end>> {};
struct comment       : sor<seq<two<'/'>, rest_of_line>, block_comment> {};
/// Both sides of an `#if` are read, since either may be the one that is built.
struct directive     : seq<one<'#'>, rest_of_line> {};

struct escape            : seq<one<'\\'>, opt<not_one<'\n', '\r'>>> {};
struct character_literal : seq<one<'\''>, sor<seq<escape, rep_opt<8, xdigit>>, utf8::not_one<'\'', '\n', '\r'>>, one<'\''>> {};

/// The code in the braces of a `$"..."`, which may hold strings of its own.
template <char... Stops> struct hole : seq<one<'{'>,
    star<sor<run_without<'{', '}', '"', '\'', '$', '@', Stops...>, character_literal,
             seq<at<one<'"', '$', '@'>>, nested<any_string>>, seq<at<one<'{'>>, nested<hole<Stops...>>>, one<'\'', '$', '@'>>>,
    opt<one<'}'>>> {};

// A string that may not span lines ends with its line, as it does for the compiler under an `#if` that is off.
struct plain_string      : seq<one<'"'>, star<sor<run_without<'"', '\\', '\n', '\r'>, escape>>, opt<one<'"'>>> {};
struct plain_template    : seq<string<'$', '"'>,
    star<sor<run_without<'"', '\\', '{', '\n', '\r'>, escape, two<'{'>, hole<'\n', '\r'>>>, opt<one<'"'>>> {};
struct verbatim_string   : seq<string<'@', '"'>, star<sor<run_without<'"'>, two<'"'>>>, closing<one<'"'>>> {};
struct verbatim_template : seq<sor<string<'$', '@', '"'>, string<'@', '$', '"'>>,
    star<sor<run_without<'"', '{'>, two<'"'>, two<'{'>, hole<>>>, closing<one<'"'>>> {};
struct raw_string        : seq<rep_opt<4, one<'$'>>, three<'"'>,
    star<sor<run_without<'"'>, seq<not_at<three<'"'>>, any>>>, closing<three<'"'>>, star<one<'"'>>> {};
struct any_string        : sor<raw_string, plain_string, plain_template, verbatim_string, verbatim_template> {};

struct name_token      : seq<opt<one<'@'>>, character<is_name_start>, characters<is_name_part>> {};
struct number_token    : seq<opt<one<'.'>>, digit, star<sor<name_parts, fraction>>> {};
struct string_token    : seq<any_string> {};
struct character_token : seq<character_literal> {};
struct sign_token      : sor<string<'=', '>'>, seq<one<'=', '!'>, one<'='>>, range<'!', '~'>> {};

struct tokens : star<sor<plus<space>, name_token, comment, directive, string_token, character_token, number_token, sign_token, any>> {};
// clang-format on

} // namespace plotc::csharp::rules
