// Numbers and prose, from their spelling in a script.
#pragma once

#include "plotc/value.hpp"
#include "syntax/ast.hpp"

namespace plotc {

struct Number {
    std::optional<Value> value;
    bool too_large = false;
};

/// `text` as an int or a float, whatever the locale. With Kind::Unknown, as whichever it is spelt like.
Number read_number(std::string_view text, Kind kind);

/// What is not words in prose: a `{...}` and the expression in it, or a piece of the syntax of forms.
struct Mark {
    Term::Is is{};
    Slice slice;
    Range terms;

    bool is_placeholder() const { return is == Term::Is::Placeholder; }
    bool has_value() const { return is_placeholder() || opens(); }
    bool opens() const { return is == Term::Is::Selector || is == Term::Is::Condition || is == Term::Is::Order; }
    bool closes() const { return is == Term::Is::SelectorEnd || is == Term::Is::PartsEnd; }
};

/// The marks among `terms`, which hold nothing else, less those of the strings inside their expressions.
std::vector<Mark> marks_in(const Ast& ast, Range terms);

/// Turns escapes into their characters. `opens_line` also allows an escaped sigil at the start, and
/// `is_in_part`, which is for varying text, an escaped bar.
std::string unescape(std::string_view text, bool opens_line = false, bool is_in_part = false);

/// The pattern that shows exactly `text`.
std::string literal_pattern(std::string_view text, bool is_in_form = false);

} // namespace plotc
