// One line of a .playtest file. Its expressions, escapes and comments are a script's own rules.
#pragma once

#include "grammar/command.hpp"
#include "grammar/playtest_kinds.hpp"

namespace plotc::grammar::tests {

using playtest::Does;
using playtest::Lack;

// clang-format off
template <class Spelling> struct spaced : seq<Spelling, star<invisible>, at<sor<eof, whitespace>>, gap> {};
#define PLOTC_TEST_WORD(spelling) spaced<TAO_PEGTL_STRING(spelling)>

template <Does D, class... Words> struct doing : seq<Words...> {};

struct at_end   : at<sor<eof, comment_sign>> {};
struct rest     : plus<not_at<comment_sign>, sor<escape, any>> {};
struct words    : rest {};
struct operand  : expect<expression, Problem::Value> {};

/// A Yarn title may hold nearly anything, so a link is whatever stands here, and is judged when it is looked up.
struct place    : plus<not_at<comment_sign>, not_one<'('>> {};
struct operands : seq<padded<'('>, opt<not_at<one<')'>>, list<operand, padded<','>>>, closing_parenthesis> {};

struct line_id : plus<not_at<whitespace>, utf8::any> {};
struct by_id   : seq<one<'#'>, expect<line_id, Lack::Id>, gap, expect<at_end, Lack::AfterId>> {};
struct wanted  : sor<by_id, expect<words, Lack::Text>> {};

struct given_command   : plus<not_at<sor<whitespace, one<':'>, wide_colon>>, utf8::any> {};
struct given_arguments : rest {};
struct by_command : seq<one<'@'>, expect<given_command, Lack::Command>, gap, opt<sor<one<':'>, wide_colon>>, gap,
                        opt<given_arguments>> {};

struct seed_digits : seq<digits, not_at<name_part>> {};
struct set_name    : sor<seq<owner, one<'.'>, name>, name> {};
struct setting     : seq<opt<one<'$'>>, expect<set_name, Lack::Variable>, gap,
                         expect<seq<one<'='>, not_at<one<'='>>>, Lack::Equals>, gap, operand> {};

struct reach_word : PLOTC_TEST_WORD("reach") {};
struct offer_word : PLOTC_TEST_WORD("offer") {};
struct can_word   : PLOTC_TEST_WORD("can") {};
struct always_word : PLOTC_TEST_WORD("always") {};
struct place_needed : expect<place, Lack::Link> {};

struct known_statement : sor<
    seq<doing<Does::Choose, PLOTC_TEST_WORD("choose")>, wanted>,
    seq<doing<Does::See, PLOTC_TEST_WORD("see")>, sor<by_command, wanted>>,
    seq<doing<Does::Test, PLOTC_TEST_WORD("test")>, expect<words, Lack::Name>>,
    seq<doing<Does::Seed, PLOTC_TEST_WORD("seed")>, expect<seed_digits, Lack::Seed>>,
    seq<doing<Does::Set, PLOTC_TEST_WORD("set")>, setting>,
    seq<doing<Does::Start, PLOTC_TEST_WORD("start")>, place_needed, opt<operands>>,
    seq<doing<Does::Offer, offer_word>, wanted>,
    seq<doing<Does::NoOffer, PLOTC_TEST_WORD("no"), offer_word>, wanted>,
    seq<doing<Does::Expect, PLOTC_TEST_WORD("expect")>, operand>,
    seq<doing<Does::End, PLOTC_TEST_WORD("end")>, sor<at_end, seq<expect<PLOTC_TEST_WORD("in"), Lack::In>, place_needed>>>,
    seq<doing<Does::CanReach, can_word, reach_word>, place_needed>,
    seq<doing<Does::CanAlwaysReach, can_word, always_word, reach_word>, place_needed>,
    seq<doing<Does::NeverReach, PLOTC_TEST_WORD("never"), reach_word>, place_needed>,
    seq<doing<Does::Always, always_word>, operand>> {};

struct line : seq<expect<known_statement, Lack::Statement>, gap, expect<at_end, Problem::LineEnd>> {};
// clang-format on

#undef PLOTC_TEST_WORD

} // namespace plotc::grammar::tests
