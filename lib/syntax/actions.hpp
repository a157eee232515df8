// What each rule adds to the tree. Actions also run in branches that are later abandoned, so a rule has one only
// where the line is already committed to it.
#pragma once

#include "grammar/declaration.hpp"
#include "grammar/on_slice.hpp"
#include "grammar/statement.hpp"
#include "syntax/line_state.hpp"

#include <charconv>

namespace plotc::grammar {

template <class Rule> struct build : nothing<Rule> {};

inline Slice without_end_blanks(const LineState& state, Slice slice) {
    return state.file.slice_of(trim_end(state.file.view(slice), is_blank));
}
inline Slice without_end_gap(const LineState& state, Slice slice) {
    return state.file.slice_of(trim_end(state.file.view(slice), is_gap));
}

inline void note_problem(LineState& state, Problem found, std::uint32_t at) {
    if (!state.has_problem()) {
        state.problem = found;
        state.problem_at = at;
    }
}
template <Problem P> void add_problem(LineState& state, Slice slice) { note_problem(state, P, slice.begin); }

inline void check_code_point(LineState& state, Slice slice) {
    const std::string_view digits = state.file.view(slice);
    std::uint32_t point = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), point, 16);
    if (point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) {
        note_problem(state, Problem::CodePoint, slice.begin);
    }
}

template <Term::Is What, Op O = Op::Done> void add_term(LineState& state, Slice slice) {
    state.ast.terms.push_back({What, O, slice});
    state.statement.is_plain &=
        What != Term::Is::Placeholder && What != Term::Is::Selector && What != Term::Is::PartsEnd;
}

inline void add_placeholder_head(LineState& state, Slice slice) {
    const bool is_whole = state.file.text[slice.end - 1] == '}';
    (is_whole ? add_term<Term::Is::Placeholder> : add_term<Term::Is::Selector>)(state, slice);
}

template <Slice LineState::*Field> void set_state(LineState& state, Slice slice) { state.*Field = slice; }
template <Slice Statement::*Field> void set_statement(LineState& state, Slice slice) { state.statement.*Field = slice; }
template <Slice TypeSyntax::*Field> void set_type(LineState& state, Slice slice) { state.item().type.*Field = slice; }
template <auto Field, auto Value> void mark(LineState& state, Slice /*slice*/) { state.statement.*Field = Value; }

inline void set_guard(LineState& state, Slice slice) {
    state.statement.guard_text = slice;
    state.statement.condition = state.take_terms();
    state.statement.is_plain = true;
}

template <Body B> void set_body(LineState& state, Slice slice) {
    state.statement.body = B;
    state.statement.text = without_end_blanks(state, slice);
    if (B != Body::Command) {
        state.statement.parts = state.take_terms();
    }
}

/// A direction mark before the first word was skipped as part of a gap, but it belongs to the prose.
inline void set_prose(LineState& state, Slice slice) {
    const auto is_mark = [](char32_t c) { return is_invisible(c) && c != 0xFEFF; };
    set_body<Body::Prose>(
        state, {static_cast<std::uint32_t>(trim_end(state.file.view({0, slice.begin}), is_mark).size()), slice.end});
}

inline void set_command_name(LineState& state, Slice slice) {
    const auto first = static_cast<std::uint32_t>(state.ast.arguments.size());
    state.statement.name = slice;
    state.statement.parts = {first, first};
}

template <bool Wide> void start_argument(LineState& state, Slice /*slice*/) { state.after_wide_comma = Wide; }

template <bool Quoted> void add_argument(LineState& state, Slice slice) {
    state.ast.arguments.push_back({without_end_gap(state, slice), state.take_terms(), Quoted, state.after_wide_comma});
    ++state.statement.parts.end;
}

inline void add_played_call(LineState& state, Slice slice) {
    add_term<Term::Is::Call>(state, slice);
    state.ast.arguments.push_back({slice, {}, false, false, state.take_terms()});
    ++state.statement.parts.end;
}

inline void add_jump_call(LineState& state, Slice slice) {
    add_term<Term::Is::Call>(state, {state.statement.name.begin, slice.end});
}

inline void set_assignment_sign(LineState& state, Slice slice) {
    const char sign = state.file.text[slice.begin];
    state.statement.assigns = sign == '=' ? Op::Done : (sign == '+' ? Op::Add : Op::Subtract);
}

template <Declares D> void set_declares(LineState& state, Slice /*slice*/) { state.declaration.declares = D; }
inline void set_name(LineState& state, Slice slice) { state.item().name = without_end_gap(state, slice); }
inline void set_exposed(LineState& state, Slice /*slice*/) { state.item().exposed = true; }

inline void end_items(LineState& state, Slice /*slice*/) {
    state.in_item = false;
    state.declaration.has_brackets = true;
}

inline void start_item(LineState& state, Slice /*slice*/) {
    state.ast.items.emplace_back();
    state.in_item = true;
}

inline void set_value(LineState& state, Slice slice) {
    state.item().value_text = slice;
    state.item().value = state.take_terms();
}

inline void set_target(LineState& state, Slice slice) {
    state.declaration.target = slice;
    state.declaration.has_target = true;
}

// clang-format off
template <Problem P> struct build<problem<P>> : on_slice<add_problem<P>> {};
template <> struct build<tags>              : on_slice<set_state<&LineState::tags>> {};
template <> struct build<comment>           : on_slice<set_state<&LineState::comment>> {};
template <> struct build<code_point_digits> : on_slice<check_code_point> {};

template <> struct build<opening>        : on_slice<add_term<Term::Is::Opening>> {};
template <> struct build<string_literal> : on_slice<add_term<Term::Is::String>> {};
template <> struct build<number_literal> : on_slice<add_term<Term::Is::Number>> {};
template <> struct build<variable>       : on_slice<add_term<Term::Is::Name>> {};
template <> struct build<member>         : on_slice<add_term<Term::Is::Member>> {};
template <> struct build<group>          : on_slice<add_term<Term::Is::Group>> {};
template <> struct build<call>           : on_slice<add_term<Term::Is::Call>> {};
template <> struct build<place_argument> : on_slice<add_term<Term::Is::Word>> {};
template <> struct build<bare_name>      : on_slice<add_term<Term::Is::Word>> {};
template <Op O, class Word> struct build<shortcut<O, Word>> : on_slice<add_term<Term::Is::Shortcut, O>> {};
template <Op O, class Sign, class Operand> struct build<operation<O, Sign, Operand>> : on_slice<add_term<Term::Is::Operation, O>> {};

template <> struct build<plain_placeholder> : on_slice<add_term<Term::Is::Placeholder>> {};
template <> struct build<placeholder_head>  : on_slice<add_placeholder_head> {};
template <> struct build<form_start>        : on_slice<add_term<Term::Is::FormStart>> {};
template <> struct build<count_sign>        : on_slice<add_term<Term::Is::Count>> {};
template <> struct build<form_end>          : on_slice<add_term<Term::Is::FormEnd>> {};
template <> struct build<forms_end>         : on_slice<add_term<Term::Is::SelectorEnd>> {};
template <> struct build<if_head>           : on_slice<add_term<Term::Is::Condition>> {};
template <> struct build<order_head>        : on_slice<add_term<Term::Is::Order>> {};
template <> struct build<part_bar>          : on_slice<add_term<Term::Is::Bar>> {};
template <> struct build<parts_end>         : on_slice<add_term<Term::Is::PartsEnd>> {};

template <> struct build<played_call>         : on_slice<add_played_call> {};
template <> struct build<command_name>        : on_slice<set_command_name> {};
template <> struct build<wide_colon>          : on_slice<mark<&Statement::has_wide_colon, true>> {};
template <> struct build<argument_start>      : on_slice<start_argument<false>> {};
template <> struct build<wide_argument_start> : on_slice<start_argument<true>> {};
template <> struct build<bare_argument>       : on_slice<add_argument<false>> {};
template <> struct build<empty_argument>      : on_slice<add_argument<false>> {};
template <> struct build<quoted_argument>     : on_slice<add_argument<true>> {};
template <> struct build<command>             : on_slice<set_body<Body::Command>> {};
template <> struct build<at_command>          : on_slice<set_body<Body::Command>> {};

template <> struct build<node_name>       : on_slice<set_statement<&Statement::name>> {};
template <> struct build<option_sigil>    : on_slice<mark<&Statement::sigil, Sigil::Option>> {};
template <> struct build<random_sigil>    : on_slice<mark<&Statement::sigil, Sigil::Random>> {};
template <> struct build<if_opening>      : on_slice<mark<&Statement::guard, Guard::If>> {};
template <> struct build<elif_opening>    : on_slice<mark<&Statement::guard, Guard::Elif>> {};
template <> struct build<once_if_opening> : on_slice<mark<&Statement::guard, Guard::OnceIf>> {};
template <> struct build<once_guard>      : on_slice<mark<&Statement::guard, Guard::Once>> {};
template <> struct build<else_guard>      : on_slice<mark<&Statement::guard, Guard::Else>> {};
template <> struct build<guard>           : on_slice<set_guard> {};
template <> struct build<jump_target>     : on_slice<set_statement<&Statement::name>> {};
template <> struct build<jump_call>       : on_slice<add_jump_call> {};
template <> struct build<group_order>     : on_slice<set_body<Body::Order>> {};
template <> struct build<jump>            : on_slice<set_body<Body::Jump>> {};
template <> struct build<assigned>        : on_slice<set_statement<&Statement::name>> {};
template <> struct build<assignment_sign> : on_slice<set_assignment_sign> {};
template <> struct build<assignment>      : on_slice<set_body<Body::Assignment>> {};
template <> struct build<separator>       : on_slice<set_body<Body::Separator>> {};
template <> struct build<escape>          : on_slice<mark<&Statement::is_plain, false>> {};
template <> struct build<closing_brace>   : on_slice<mark<&Statement::is_plain, false>> {};
template <> struct build<prose>           : on_slice<set_prose> {};

template <Declares D, class Word> struct build<declaring<D, Word>> : on_slice<set_declares<D>> {};
template <> struct build<declared_name>  : on_slice<set_name> {};
template <> struct build<declared_place> : on_slice<set_name> {};
template <> struct build<speaker_words>  : on_slice<set_name> {};
template <> struct build<quoted_speaker> : on_slice<set_name> {};
template <> struct build<item_name>      : on_slice<set_name> {};
template <> struct build<overridden>     : on_slice<set_name> {};
template <> struct build<state_name>     : on_slice<set_name> {};
template <> struct build<driving_state>  : on_slice<set_name> {};
template <> struct build<item_start>     : on_slice<start_item> {};
template <> struct build<parameters_end> : on_slice<end_items> {};
template <> struct build<expose>         : on_slice<set_exposed> {};
template <> struct build<type>           : on_slice<set_type<&TypeSyntax::whole>> {};
template <> struct build<type_prefix>    : on_slice<set_type<&TypeSyntax::prefix>> {};
template <> struct build<type_name>      : on_slice<set_type<&TypeSyntax::name>> {};
template <> struct build<low_bound>      : on_slice<set_type<&TypeSyntax::low>> {};
template <> struct build<high_bound>     : on_slice<set_type<&TypeSyntax::high>> {};
template <> struct build<value>          : on_slice<set_value> {};
template <> struct build<default_value>  : on_slice<set_value> {};
template <> struct build<case_number>    : on_slice<set_value> {};
template <> struct build<shown_name>     : on_slice<set_value> {};
template <> struct build<path>           : on_slice<set_target> {};
template <> struct build<target>         : on_slice<set_target> {};
// clang-format on

} // namespace plotc::grammar
