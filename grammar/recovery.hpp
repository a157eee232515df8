// PEGTL has no error recovery, so the grammar is applied to one line at a time. Where a line cannot go on, `expect`
// notes the problem and skips the rest of the line: the parse then winds down with no backtracking and no exception.
//
// The hand-written rules here and in characters.hpp use the parser's state, which is syntax/line_state.hpp.
#pragma once

#include "grammar/kinds.hpp"

#include <cstdint>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/analyze_traits.hpp>

namespace plotc::grammar {

using namespace tao::pegtl; // NOLINT(google-build-using-namespace): the grammar should read as a grammar
using tao::pegtl::eof;      // Windows has a function of this name too.

// clang-format off
template <auto P> struct problem : success {};
template <auto P> struct give_up : seq<problem<P>, star<any>> {};
template <class Rule, auto P> struct expect : sor<Rule, give_up<P>> {};
template <class Rule, auto P> struct forbid : opt<at<Rule>, give_up<P>> {};
// clang-format on

/// The base of a hand-written rule, which `analyze` should take for `Like`.
template <class Like> struct behaves_like {
    using rule_t = behaves_like;
    using subs_t = type_list<Like>;
};

/// `Rule`, one level deeper. Every recursion in the grammar passes through this, which bounds the stack.
template <class Rule> struct nested : behaves_like<Rule> {
    template <apply_mode A, rewind_mode M, template <class...> class Action, template <class...> class Control,
              class Input, class State>
    static bool match(Input& in, State& state) {
        if (state.depth == State::max_depth) {
            return Control<give_up<Problem::TooDeep>>::template match<A, M, Action, Control>(in, state);
        }
        ++state.depth;
        const bool matched = Control<Rule>::template match<A, M, Action, Control>(in, state);
        --state.depth;
        return matched;
    }
};

/// `Rule` if it matches with no problem; otherwise nothing is consumed and its actions are undone.
template <class Rule> struct attempt : behaves_like<Rule> {
    template <apply_mode A, rewind_mode M, template <class...> class Action, template <class...> class Control,
              class Input, class State>
    static bool match(Input& in, State& state) {
        auto marker = in.template mark<rewind_mode::required>();
        const auto checkpoint = state.checkpoint();
        const bool matched = Control<Rule>::template match<A, rewind_mode::active, Action, Control>(in, state);
        return marker(state.keep_or_undo(checkpoint, matched));
    }
};

} // namespace plotc::grammar

template <class Name, class Like>
struct tao::pegtl::analyze_traits<Name, plotc::grammar::behaves_like<Like>> : analyze_seq_traits<Like> {};
