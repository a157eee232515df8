// The lines of a node. Which line belongs to which block is a matter of indentation, and left to syntax/blocks.cpp.
#pragma once

#include "grammar/command.hpp"
#include "grammar/declaration.hpp"

namespace plotc::grammar {

// clang-format off
struct node_name   : place_name {};
struct node_header : seq<two<'='>, gap, expect<node_name, Problem::NodeName>, opt<parameters>, trailer<Problem::AfterNodeName>> {};

struct elif_word : PLOTC_KEYWORD("elif") {};
struct else_word : PLOTC_KEYWORD("else") {};
struct once_word : PLOTC_KEYWORD("once") {};

/// A guard is known by its first words. Any other `[...]` is text.
struct if_opening      : seq<one<'['>, gap, if_word> {};
struct elif_opening    : seq<one<'['>, gap, elif_word> {};
struct once_if_opening : seq<one<'['>, gap, once_word, gap, if_word> {};
struct once_guard      : seq<one<'['>, gap, once_word, gap, one<']'>> {};
struct else_guard      : seq<one<'['>, gap, else_word, gap, one<']'>> {};
struct takes_condition : sor<if_opening, elif_opening, once_if_opening> {};
struct condition       : seq<gap, expect<expression, Problem::Value>, gap, expect<one<']'>, Problem::ClosingBracket>> {};
struct any_guard       : sor<takes_condition, once_guard, else_guard> {};
struct guard           : seq<at<one<'['>>, sor<seq<takes_condition, condition>, once_guard, else_guard>> {};

/// `*sighs*` and `???` are prose, and so is a sigil with nothing after it.
template <char C> struct sigil : seq<one<C>, star<invisible>, whitespace, gap, not_at<sor<eof, comment_sign>>> {};
struct option_sigil : sigil<'*'> {};
struct random_sigil : sigil<'?'> {};

struct jump_target : sor<link, plain_placeholder> {};
struct jump_call   : seq<not_at<after<'}'>>, given_values> {};
struct jump : seq<string<'-', '>'>, gap, expect<jump_target, Problem::Link>, opt<jump_call>, gap, expect<at_trailer, Problem::AfterLink>> {};

struct at_command : seq<one<'@'>, star<invisible>, command> {};

struct assigned        : seq<not_at<digit>, sor<seq<owner, one<'.'>, name>, name>> {};
struct assignment_sign : seq<opt<one<'+', '-'>>, one<'='>, not_at<one<'='>>> {};
struct assignment : seq<sigil<'~'>, expect<assigned, Problem::Variable>, gap, expect<assignment_sign, Problem::AssignmentSign>, gap,
                        expect<expression, Problem::Value>> {};

/// Who speaks depends on the declarations, so a speaker is part of the prose here.
struct plain_text : run_without<'\\', '{', '}', '#', '/'> {};
struct closing_brace : one<'}'> {};
struct prose : plus<not_at<eof>, sor<plain_text, escape, placeholder, closing_brace, seq<not_at<at_trailer>, any>>> {};

struct body : sor<jump, at_command, assignment, seq<forbid<sor<option_sigil, random_sigil>, Problem::MisplacedSigil>, opt<prose>>> {};
struct guarded : seq<opt<guard, gap, forbid<any_guard, Problem::SecondGuard>>, body> {};

struct option : seq<option_sigil,
    sor<seq<at<else_guard>, guarded>, seq<opt<guard, gap, forbid<any_guard, Problem::SecondGuard>>, opt<sor<jump, prose>>>>> {};
struct random_choice : seq<random_sigil, guarded> {};
struct group_order   : seq<sigil<'~'>, order_word, at_trailer> {};
struct separator     : seq<one<'-'>, at<gap, sor<eof, comment_sign>>> {};

/// A line that starts with a letter can only be prose. Most do, so they are spared the other alternatives.
struct statement : seq<sor<seq<at<alpha>, prose>, option, random_choice, separator, group_order, guarded>, trailer<>> {};
struct plot_line : seq<expect<command, Problem::Command>, trailer<>> {};
// clang-format on

} // namespace plotc::grammar
