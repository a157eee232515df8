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

/// A `{...}` in prose, and the expression in it.
struct Placeholder {
    Slice slice;
    Range terms;
};

/// The outermost placeholders among `terms`, which hold nothing else.
std::vector<Placeholder> placeholders_in(const Ast& ast, Range terms);

/// Turns escapes into their characters. `opens_line` also allows an escaped sigil at the start.
std::string unescape(std::string_view text, bool opens_line = false);

/// The pattern that shows exactly `text`.
std::string literal_pattern(std::string_view text);

/// `slice` as a pattern, with a numbered placeholder for each of `holes`.
std::string make_pattern(const SourceFile& file, Slice slice, std::span<const Slice> holes, bool opens_line = false);

} // namespace plotc
