#include "syntax/typos.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace plotc {
namespace {

struct Slip {
    std::string_view typed;
    std::string_view meant;
    std::string_view what;
};

constexpr std::array slips{
    Slip{"–", "-", "a dash, which word processors put in place of a minus"},
    Slip{"—", "-", "a dash, which word processors put in place of a minus"},
    Slip{"−", "-", "a typographic minus"},
    Slip{"‑", "-", "a non-breaking hyphen"},
    Slip{"‐", "-", "a typographic hyphen"},
    Slip{"…", "..", "an ellipsis, which word processors put in place of dots"},
    Slip{"×", "*", "a multiplication sign"},
    Slip{"≥", ">=", "one sign"},
    Slip{"≤", "<=", "one sign"},
    Slip{"≠", "!=", "one sign"},
    Slip{"。", ".", "a full-width stop"},
    Slip{"】", "]", "a full-width bracket"},
};

std::string_view foreign_operator_help(std::string_view text) {
    if (text.starts_with("&&")) {
        return "write `and` in place of `&&`";
    }
    if (text.starts_with("||")) {
        return "write `or` in place of `||`";
    }
    if (text.starts_with('!') && !text.starts_with("!=")) {
        return "write `not` in place of `!`";
    }
    if (text.starts_with('$')) {
        return "a variable is written without `$`";
    }
    if (text.starts_with('\'')) {
        return "text goes in double quotes: \"like this\"";
    }
    return "";
}

/// Straightens the quote at `quote` and its partner, if it is clear which that is.
void straighten_quotes(const SourceFile& file, Slice quote, Diagnostic& diagnostic) {
    const Slice line = file.line_at(quote.begin);
    if (std::ranges::count(file.view({line.begin, quote.begin}), '"') % 2 == 1) {
        diagnostic.with_fix(quote, "\"");
        return;
    }
    const std::string_view rest =
        trim_start(file.view({quote.end, line.end}), [](char32_t c) { return c != '"' && !is_curly_quote(c); });
    const CodePoint partner = first_point(rest);
    const bool opens_another = is_name_part(first_point(rest.substr(partner.size)).value);
    if (!rest.empty() && !opens_another && first_point(file.view(quote)).value != U'‘') {
        diagnostic.with_fix(quote, "\"").with_fix(file.slice_of(rest.substr(0, partner.size)), "\"");
    }
}

bool explain_character(const SourceFile& file, Slice rest, Diagnostic& diagnostic) {
    const std::string_view text = file.view(rest);
    const CodePoint point = first_point(text);
    const Slice here{rest.begin, rest.begin + point.size};
    if (is_curly_quote(point.value)) {
        diagnostic.with_help(
            fmt::format("`{}` is a curly quote, as word processors type; write a straight one: \"", file.view(here)));
        straighten_quotes(file, here, diagnostic);
        return true;
    }
    if (point.value > 0xFF00 && point.value <= 0xFF5E) {
        const std::string plain(1, static_cast<char>(point.value - 0xFF00 + ' '));
        diagnostic.with_help(fmt::format("`{}` is a full-width character; write `{}`", file.view(here), plain))
            .with_fix(here, plain);
        return true;
    }
    if (is_odd_space(point.value)) {
        diagnostic.with_help(fmt::format("this is {}; write an ordinary space", describe_space(point.value)))
            .with_fix(here, " ");
        return true;
    }
    for (const Slip& slip : slips) {
        if (text.starts_with(slip.typed)) {
            diagnostic.with_help(fmt::format("`{}` is {}; write `{}`", slip.typed, slip.what, slip.meant))
                .with_fix(here, std::string(slip.meant));
            return true;
        }
    }
    const char before = rest.begin > 0 ? file.text[rest.begin - 1] : ' ';
    const char32_t after = first_point(std::string_view(file.text).substr(here.end)).value;
    if (is_digit(static_cast<char32_t>(before)) && (point.value == 'f' || point.value == 'F') && !is_name_part(after)) {
        const std::string_view stem =
            trim_end(file.view({0, rest.begin}), [](char32_t c) { return is_digit(c) || c == '.'; });
        if (!is_name_part(last_point(stem).value)) {
            diagnostic.with_help("leave out the `f`: a number needs no suffix here, as it would in C#")
                .with_fix(here, "");
            return true;
        }
    }
    if (is_digit(static_cast<char32_t>(before)) && point.value == ',' && is_digit(after)) {
        diagnostic.with_help("write decimals with a point, as in `1.5`, and not with a comma");
        return true;
    }
    return false;
}

} // namespace

bool is_curly_quote(char32_t c) {
    return c == U'“' || c == U'”' || c == U'„' || c == U'«' || c == U'»' || c == U'＂' || c == U'‘';
}

std::string describe_space(char32_t c) {
    return fmt::format("{} (U+{:04X})", c == 0x3000 ? "an ideographic space" : "a typographic space",
                       static_cast<std::uint32_t>(c));
}

bool explain_typo(const SourceFile& file, Slice slice, Diagnostic& diagnostic) {
    if (const std::string_view help = foreign_operator_help(std::string_view(file.text).substr(slice.begin));
        !help.empty()) {
        diagnostic.with_help(std::string(help));
        return true;
    }
    for (Slice rest = slice; !rest.empty(); rest.begin += first_point(file.view(rest)).size) {
        if (explain_character(file, rest, diagnostic)) {
            return true;
        }
    }
    return false;
}

} // namespace plotc
