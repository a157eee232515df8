// Whitespace, names and numbers.
#pragma once

#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "grammar/recovery.hpp"

namespace plotc::grammar {

/// One character that passes `Test`.
template <bool (*Test)(char32_t)> struct character : behaves_like<any> {
    template <class Input> [[gnu::always_inline]] static bool match(Input& in) {
        const CodePoint point = first_point({in.current(), in.size()});
        if (point.size == 0 || !Test(point.value)) {
            return false;
        }
        in.bump_in_this_line(point.size);
        return true;
    }
};

/// The same as `star<character<Test>>`, as one loop.
template <bool (*Test)(char32_t)> struct characters : behaves_like<success> {
    template <class Input> [[gnu::always_inline]] static bool match(Input& in) {
        in.bump_in_this_line(take_while({in.current(), in.size()}, [](char32_t c) { return Test(c); }).size());
        return true;
    }
};

/// The same as `plus<not_one<Stops...>>`. Most of a story passes through here, so it looks at many bytes at once.
template <char... Stops> struct run_without : behaves_like<any> {
    template <class Input> static bool match(Input& in) {
        const auto length = static_cast<std::size_t>(find_any<Stops...>(in.current(), in.end()) - in.current());
        in.bump_in_this_line(length);
        return length > 0;
    }
};

/// Looks back: the last visible character was whitespace.
struct after_whitespace : behaves_like<success> {
    template <class Input> static bool match(Input& in) {
        return is_blank(last_point(trim_end({in.begin(), in.current()}, is_invisible)).value);
    }
};

/// Looks back: the last byte was `C`.
template <char C> struct after : behaves_like<success> {
    template <class Input> static bool match(Input& in) { return in.current() != in.begin() && in.current()[-1] == C; }
};

// clang-format off
struct whitespace : character<is_blank> {};
struct invisible  : character<is_invisible> {};
struct gap        : characters<is_gap> {};
struct letter     : character<is_letter> {};
struct name_part  : character<is_name_part> {};
struct name_parts : seq<name_part, characters<is_name_part>> {};

/// Invisible characters may stand inside a name, as the joiners of Persian do.
template <class First, class Rest> struct word_of : seq<First, star<star<invisible>, Rest>> {};
struct name       : word_of<character<is_name_start>, name_parts> {};
/// The name of a graph, a node or an id.
struct place_name : word_of<name_parts, sor<name_parts, one<'-'>>> {};
struct link       : seq<place_name, opt<one<'.'>, place_name>> {};

template <class Spelling> struct whole_word : seq<Spelling, not_at<name_part>> {};
template <char C> struct padded : seq<gap, one<C>, gap> {};

struct digits     : plus<digit> {};
struct fraction   : seq<one<'.'>, digits> {};
struct exponent   : seq<one<'e', 'E'>, opt<one<'+', '-'>>, digits> {};
struct numeral    : seq<sor<seq<digits, opt<fraction>>, fraction>, opt<exponent>> {};
struct signed_numeral : seq<opt<one<'+', '-'>>, numeral> {};
// clang-format on

} // namespace plotc::grammar

#define PLOTC_KEYWORD(spelling) whole_word<TAO_PEGTL_STRING(spelling)>
