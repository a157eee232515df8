// What may end any line: tags, then a comment.
#pragma once

#include "grammar/characters.hpp"

namespace plotc::grammar {

// clang-format off
struct comment_sign : seq<at<two<'/'>>, after_whitespace, two<'/'>> {};
struct comment      : seq<comment_sign, star<any>> {};
struct tag_sign     : seq<at<one<'#'>>, after_whitespace, one<'#'>, letter> {};
struct tag          : seq<tag_sign, star<not_at<whitespace>, utf8::any>> {};
struct tags         : list<tag, gap> {};
// clang-format on

/// Looks ahead: only a trailer is left. A run of `#words` that more text follows is scanned once, not once per word.
struct at_trailer : behaves_like<success> {
    template <apply_mode, rewind_mode, template <class...> class Action, template <class...> class Control, class Input,
              class State>
    static bool match(Input& in, State& state) {
        if (in.empty()) {
            return true;
        }
        if (in.current() < state.no_trailer_before) {
            return false;
        }
        const auto rewind = in.template mark<rewind_mode::required>();
        static_cast<void>(
            seq<gap, star<tag, gap>>::match<apply_mode::nothing, rewind_mode::active, Action, Control>(in, state));
        const char* stop = in.current();
        if (in.empty() || comment_sign::match<apply_mode::nothing, rewind_mode::active, Action, Control>(in, state)) {
            return true;
        }
        state.no_trailer_before = stop;
        return false;
    }
};

// clang-format off
template <Problem P = Problem::LineEnd>
struct trailer : sor<eof, seq<gap, expect<at_trailer, P>, opt<tags>, gap, opt<comment>>> {};
// clang-format on

} // namespace plotc::grammar
