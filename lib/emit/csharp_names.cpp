#include "emit/csharp_names.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>

namespace plotc::bindings {
namespace {

/// Compilers refuse a name of more than 1,023 bytes, with those of the types around it.
constexpr std::size_t longest_identifier = 200;

bool is_csharp_keyword(const std::string& word) {
    constexpr std::string_view keywords =
        " abstract as base bool break byte case catch char checked class const continue decimal default delegate do"
        " double else enum event explicit extern false finally fixed float for foreach goto if implicit in int"
        " interface internal is lock long namespace new null object operator out override params private protected"
        " public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true"
        " try typeof uint ulong unchecked unsafe ushort using virtual void volatile while __arglist __makeref"
        " __reftype __refvalue ";
    return keywords.find(" " + word + " ") != std::string_view::npos;
}

/// C# reads a name in UTF-16 units, so a letter that needs two is no letter to it.
bool fits_identifier(char32_t point) { return point <= 0xFFFF && is_name_part(point) && !is_enclosing_mark(point); }

} // namespace

std::string identifier_for(std::string_view name, Casing casing) {
    std::string made;
    bool starts_word = true;
    for (const CodePoint point : CodePoints(name)) {
        if (made.size() >= longest_identifier) {
            break;
        }
        const bool is_separator = point.value == '_' || (point.value < 0x80 && !is_name_part(point.value));
        if (is_separator) {
            made += casing == Casing::Pascal ? "" : "_";
        } else if (fits_identifier(point.value)) {
            append_utf8(made, starts_word && casing == Casing::Pascal ? capital_of(point.value) : point.value);
        } else {
            made += fmt::format("U{:04X}", static_cast<std::uint32_t>(point.value));
        }
        starts_word = is_separator;
    }
    if (!is_name_start(first_point(made).value)) {
        return "_" + made;
    }
    return is_csharp_keyword(made) ? "@" + made : made;
}

std::string literal_for(std::string_view text) {
    std::string made = "\"";
    for (const CodePoint point : CodePoints(text)) {
        const auto number = static_cast<std::uint32_t>(point.value);
        if (number == '"' || number == '\\') {
            made.append("\\").push_back(static_cast<char>(number));
        } else if ((number >= ' ' && number <= '~') || is_name_part(point.value)) {
            append_utf8(made, point.value);
        } else {
            made += number > 0xFFFF ? fmt::format("\\U{:08X}", number) : fmt::format("\\u{:04X}", number);
        }
    }
    return made + '"';
}

std::string Identifiers::add(std::string_view name, Casing casing) {
    const std::string wanted = identifier_for(name, casing);
    std::string given = wanted;
    while (!taken_.insert(given).second) {
        given = fmt::format("{}_{}", wanted, ++repeats_[wanted] + 1);
    }
    return given;
}

} // namespace plotc::bindings
