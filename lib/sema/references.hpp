// Every name that is written in a project, with what it stands for and what is done with it there.
//
// An editor finds a definition or its uses, and renames, from this list alone. So a reference covers the name and
// nothing else: no quotes, no `$`, no `#id:`, and in `inn.cellar` one part each. A link to a graph's root names only
// the graph.
#pragma once

#include "base/source.hpp"

namespace plotc {

struct Symbol {
    enum class Is : std::uint8_t {
        Speaker,
        Actor,
        Command,
        Function,
        Variable,
        Enum,
        Assets,
        Animator,
        Instance,  ///< Graphs too, each of which is its own first instance.
        Node,      ///< Yarn's titles too.
        Case,      ///< The cases of all enums are numbered in one run; see `Story::first_cases`.
        Id,        ///< One that is written in a tag, numbered as in `Names::ids`.
        Parameter, ///< Of a node or a `let`.
    };
    static constexpr std::size_t kinds = raw(Is::Parameter) + 1;

    Is is{};
    std::uint32_t index = 0; ///< Into the Bundle's table of that kind, unless its kind says otherwise.

    auto operator<=>(const Symbol&) const = default;
};

enum class NameRole : std::uint8_t {
    Declares,
    Reads,  ///< Any use that is neither of the two below, such as a call, a speaker's line or `visits`.
    Writes, ///< An assignment, even `+=`, or an instance's override.
    Links,  ///< Flow goes there, or an instance is made from it.
};

/// A story has more of these than it has lines, so the symbol's two parts are kept apart, which saves their padding.
struct Reference {
    Symbol::Is is{};
    NameRole role = NameRole::Reads;
    std::uint32_t index = 0;
    Span span;

    Symbol symbol() const { return {is, index}; }
};

/// Without the quotes around it, if it has them.
inline Slice without_quotes(const SourceFile& file, Slice slice) {
    const std::string_view text = file.view(slice);
    const bool is_quoted =
        text.size() > 1 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front();
    return is_quoted ? Slice{slice.begin + 1, slice.end - 1} : slice;
}

/// The two names in `owner.name`.
struct DottedName {
    Slice owner; ///< Empty if there is no dot.
    Slice name;
};

inline DottedName split_at_dot(const SourceFile& file, Slice written) {
    const Slice whole = without_quotes(file, written);
    const std::size_t dot = file.view(whole).find('.');
    const auto at = static_cast<std::uint32_t>(whole.begin + dot);
    return dot == std::string_view::npos ? DottedName{{}, whole} : DottedName{{whole.begin, at}, {at + 1, whole.end}};
}

} // namespace plotc
