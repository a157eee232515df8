// `Name: argument, argument`: every line of a .plot, and what follows `@` in a .dlg.
//
// A full-width comma may be a separator or a part of Chinese text. Only the command's declaration can tell, so the
// grammar splits at both kinds of comma and sema joins the pieces that belong together.
#pragma once

#include "grammar/expression.hpp"

namespace plotc::grammar {

// clang-format off
struct wide_comma : utf8::one<U'，'> {};
struct wide_colon : utf8::one<U'：'> {};

struct bare_part : sor<run_without<',', '\\', '{', '#', '/', '\xEF'>, escape, placeholder,
                       seq<not_at<sor<one<','>, wide_comma>>, not_at<at<one<'#', '/'>>, at_trailer>, any>> {};
/// `Tint: #ff0000`: straight after a separator, `#` starts an argument and not a tag.
struct bare_argument   : seq<opt<one<'#'>>, star<bare_part>> {};
struct argument_end    : sor<at<gap, sor<one<','>, wide_comma>>, at_trailer> {};
struct quoted_argument : quoted {};
struct empty_argument  : success {};

struct argument_start : success {};
struct argument : seq<gap, argument_start, sor<seq<quoted_argument, gap, expect<argument_end, Problem::AfterQuote>>, bare_argument>> {};
struct wide_argument_start : success {};
struct wide_argument : seq<wide_argument_start,
    sor<seq<at_trailer, empty_argument>, seq<gap, sor<seq<at<quoted, argument_end>, quoted_argument, gap>, bare_argument>>>> {};

struct arguments : seq<argument, star<sor<seq<one<','>, argument>, seq<wide_comma, wide_argument>>>> {};

struct command_name : name {};
/// `Play: sell("rope", 5)`. If the project has a `Play` of its own, sema has the line read again without this.
struct is_built_in_play : behaves_like<success> {
    template <apply_mode, rewind_mode, template <class...> class, template <class...> class, class Input, class State>
    static bool match(Input& /*in*/, State& state) { return state.is_at_play(); }
};
struct played_call : seq<is_built_in_play, link, attempt<seq<given_values, at_trailer>>> {};

struct command : seq<command_name, gap,
    sor<seq<sor<one<':'>, wide_colon>, gap, opt<not_at<sor<eof, comment_sign>>, sor<played_call, arguments>>>,
        expect<at_trailer, Problem::CommandColon>>> {};
// clang-format on

} // namespace plotc::grammar
