// One argument: bare text means what its parameter's type makes of it.
#include "base/unicode.hpp"
#include "sema/command_arguments.hpp"
#include "syntax/typos.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::string_view example_of(Kind kind) {
    switch (kind) {
    case Kind::Bool: return "write `true` or `false`";
    case Kind::Int: return "write a whole number, as in `3`";
    case Kind::Float: return "write a number, as in `1.5`";
    case Kind::Vec2: return "write two numbers with a bar between, as in `1|2`";
    case Kind::Vec3: return "write three numbers with bars between, as in `0|0|4.5`";
    case Kind::Set: return "write it in braces, as in `{found}` or `{set(Knife, Letter)}`";
    default: return "write a name, or one whole `{param}`";
    }
}

Operand refuse(Compiler& compiler, Slice slice, const Wanted& wanted) {
    const Scope& scope = compiler.scope();
    const std::string_view text = scope.view(slice);
    Diagnostic& diagnostic = scope.report(
        wanted.mismatch, slice,
        fmt::format("`{}` takes {}, but this is `{}`", wanted.holder, describe(scope.bundle, wanted.type), text));
    if (scope.is_value(text)) {
        scope.out.suggested_names.emplace_back(text);
        diagnostic.with_help(fmt::format("to use the variable's value, write `{{{}}}`", text));
    } else if (text.starts_with('"')) {
        diagnostic.with_help("leave out the quotes");
    } else if (!explain_typo(scope.file, slice, diagnostic)) {
        diagnostic.with_help(std::string(example_of(wanted.type.kind)));
    }
    return compiler.failure(slice);
}

Operand read_scalar(Compiler& compiler, Slice slice, const Wanted& wanted) {
    const std::string_view text = compiler.scope().view(slice);
    if (wanted.type.kind == Kind::Bool) {
        return text == "true" || text == "false" ? compiler.constant(text == "true", wanted.type, slice)
                                                 : refuse(compiler, slice, wanted);
    }
    const Number number = read_number(text, wanted.type.kind);
    if (number.too_large) {
        compiler.scope()
            .report(Rule::OutOfRange, slice,
                    fmt::format("`{}` does not fit in {}", text, describe(compiler.scope().bundle, wanted.type)))
            .with_help("write a number nearer to 1");
        return compiler.failure(slice);
    }
    return number.value ? compiler.constant(*number.value, wanted.type, slice) : refuse(compiler, slice, wanted);
}

std::vector<Slice> split_at_bars(const SourceFile& file, Slice slice, std::span<const Mark> holes,
                                 bool reads_wide_bars) {
    std::vector<Slice> parts;
    std::uint32_t begin = slice.begin;
    for (std::uint32_t at = slice.begin; at < slice.end;) {
        if (!holes.empty() && holes.front().slice.begin == at) {
            at = holes.front().slice.end;
            holes = holes.subspan(1);
            continue;
        }
        const CodePoint point = first_point(file.view({at, slice.end}));
        if (point.value == '|' || (reads_wide_bars && point.value == U'｜')) {
            parts.push_back(file.slice_of(trim(file.view({begin, at}))));
            begin = at + point.size;
        }
        at += point.size;
    }
    parts.push_back(file.slice_of(trim(file.view({begin, slice.end}))));
    return parts;
}

Operand read_vector(Compiler& compiler, Slice slice, std::span<const Mark> holes, const Wanted& wanted,
                    bool reads_wide_bars) {
    const std::vector<Slice> parts = split_at_bars(compiler.scope().file, slice, holes, reads_wide_bars);
    const Op op = wanted.type.kind == Kind::Vec2 ? Op::Vec2 : Op::Vec3;
    if (parts.size() != arity(op) || std::ranges::any_of(parts, &Slice::empty)) {
        return refuse(compiler, slice, wanted);
    }
    const Wanted number{{Kind::Float}, wanted.holder, wanted.mismatch};
    std::vector<Operand> places;
    for (const Slice part : parts) {
        const auto hole = std::ranges::find(holes, part, &Mark::slice);
        places.push_back(hole != holes.end() ? compiler.expression(hole->terms, number)
                                             : read_scalar(compiler, part, number));
        if (places.back().failed()) {
            return places.back();
        }
    }
    return compiler.operate(op, places, slice);
}

/// Curly quotes do not quote. In words for the player they may be meant; anywhere else they are a word processor's.
bool refuse_curly_quotes(const Scope& scope, const Argument& argument, const Wanted& wanted) {
    const std::string_view text = scope.view(argument.slice);
    const char32_t opener = first_point(text).value;
    if (argument.quoted || !is_curly_quote(opener) || (opener == U'«' && wanted.type.kind == Kind::Text)) {
        return false;
    }
    if (wanted.type.kind != Kind::Text) {
        explain_typo(scope.file, argument.slice,
                     scope.report(Rule::Syntax, argument.slice,
                                  "this argument is in curly quotes, which would be a part of it"));
        return true;
    }
    if (is_curly_quote(last_point(text).value) &&
        std::ranges::none_of(text, [](char c) { return c >= '\xE3' && c <= '\xE9'; })) {
        scope
            .report(Rule::SuspiciousText, argument.slice,
                    "the curly quotes around this argument will be shown to the player")
            .with_help("if they only mark the argument, write straight ones: \"; to keep them, put straight quotes "
                       "around the whole");
    }
    return false;
}

Operand read_as(Compiler& compiler, const Argument& argument, const Wanted& wanted, bool reads_wide_bars) {
    const Scope& scope = compiler.scope();
    const Kind kind = wanted.type.kind;
    const std::vector<Mark> holes = marks_in(scope.ast, argument.terms);
    if (holes.size() == 1 && holes.front().slice == argument.slice) {
        return compiler.expression(holes.front().terms, wanted);
    }
    if (refuse_curly_quotes(scope, argument, wanted)) {
        return compiler.failure(argument.slice);
    }
    const Slice inner = argument.quoted ? Slice{argument.slice.begin + 1, argument.slice.end - 1} : argument.slice;
    if (kind == Kind::String || kind == Kind::Text || kind == Kind::Unknown) {
        return compiler.string(argument.slice, inner, argument.terms);
    }
    if (kind == Kind::Vec2 || kind == Kind::Vec3) {
        return argument.quoted || !std::ranges::all_of(holes, &Mark::is_placeholder)
                   ? refuse(compiler, argument.slice, wanted)
                   : read_vector(compiler, inner, holes, wanted, reads_wide_bars);
    }
    if (!holes.empty() || kind == Kind::Set) {
        return refuse(compiler, argument.slice, wanted);
    }
    if (kind == Kind::Enum || is_named_kind(kind)) {
        return compiler.named(unescape(scope.view(inner)), argument.slice, wanted.type);
    }
    return read_scalar(compiler, argument.slice, wanted);
}

} // namespace

Operand compile_argument(Compiler& compiler, const Argument& argument, const Wanted& wanted, bool reads_wide_bars) {
    Operand operand = read_as(compiler, argument, wanted, reads_wide_bars);
    compiler.convert(operand, wanted);
    return operand;
}

} // namespace plotc
