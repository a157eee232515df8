#include "game/csharp_values.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace plotc::csharp {
namespace {

using Part = Spelling::Part;

/// Adds the literal, or as much of a `$"..."` as comes before its first hole and then a computed part.
void add_string(std::vector<Part>& parts, std::string_view token) {
    const std::string_view prefix = token.substr(0, token.find('"'));
    const bool is_verbatim = prefix.find('@') != std::string_view::npos;
    std::string_view rest = token.substr(prefix.size() + 1);
    Part part{Part::Is::Literal};
    // No name has a quote, a brace or any other escape in it, so the first of those ends what is known.
    while (!rest.empty() && rest.front() != '"' &&
           (rest.front() != '{' || prefix.find('$') == std::string_view::npos)) {
        std::uint32_t point = 0;
        if (rest.front() != '\\' || is_verbatim) {
            part.text += rest.front();
            rest.remove_prefix(1);
        } else if (rest.size() > 6 && rest[1] == 'u' &&
                   std::from_chars(rest.data() + 2, rest.data() + 6, point, 16).ptr == rest.data() + 6 &&
                   (point < 0xD800 || point > 0xDFFF)) {
            append_utf8(part.text, point);
            rest.remove_prefix(6);
        } else {
            break;
        }
    }
    // A file in an old encoding has lost the letters of its name.
    const bool is_whole = rest == "\"" && part.text.find("\uFFFD") == std::string::npos;
    parts.push_back(std::move(part));
    if (!is_whole) {
        parts.emplace_back();
    }
}

} // namespace

std::vector<std::string> read_chain(const Tokens& tokens, Run run) {
    std::vector<std::string> names;
    for (std::uint32_t index = run.begin; index < run.end; ++index) {
        const std::string_view text = tokens[index];
        if (tokens.is_name(index) && !(index > run.begin && tokens.is_name(index - 1))) {
            names.emplace_back(text);
        } else if (text != "." && text != "!" && text != ":") {
            return {};
        }
    }
    return names;
}

Spelling read_spelling(const Tokens& tokens, Run run) {
    if (run.size() > 2 && tokens.is_name(run.begin) && (tokens[run.begin + 1] == "=" || tokens[run.begin + 1] == ":") &&
        tokens[run.begin + 2] != ":") {
        run.begin += 2;
    }
    Spelling spelling{{}, run.empty() ? Slice() : tokens.slice_of(run)};
    for (const Run term : tokens.split(run, "+")) {
        if (term.size() == 1 && tokens.at(term.begin).is == Token::Is::String) {
            add_string(spelling.parts, tokens[term.begin]);
        } else if (tokens[term.begin] == "nameof" && tokens.after(term.begin + 1) == term.end) {
            spelling.parts.push_back({Part::Is::Literal, std::string(tokens[term.end - 2])});
        } else if (const std::vector<std::string> names = read_chain(tokens, term); !names.empty()) {
            const bool has_owner = names.size() > 1 && names[names.size() - 2] != "this";
            spelling.parts.push_back({Part::Is::Constant, names.back(), has_owner ? names[names.size() - 2] : ""});
        } else {
            spelling.parts.emplace_back();
        }
    }
    if (spelling.parts.empty()) {
        spelling.parts.emplace_back();
    }
    return spelling;
}

Kind kind_of_type(const Tokens& tokens, Run type) {
    static constexpr auto whole_numbers = std::to_array<std::string_view>(
        {"int", "long", "short", "byte", "sbyte", "uint", "ulong", "ushort", "Int16", "Int32", "Int64"});
    static constexpr auto fractions =
        std::to_array<std::string_view>({"float", "double", "decimal", "Single", "Double"});
    const bool may_be_null = !type.empty() && tokens[type.end - 1] == "?";
    const std::string_view name = type.empty() ? "" : tokens[type.end - (may_be_null ? 2 : 1)];
    if (name == "string" || name == "String") {
        return Kind::String;
    }
    if (name == "bool" || name == "Boolean") {
        return Kind::Bool;
    }
    return std::ranges::count(whole_numbers, name) > 0 ? Kind::Int
           : std::ranges::count(fractions, name) > 0   ? Kind::Float
                                                       : Kind::Unknown;
}

yarn::DefinedParameter parameter_of_type(const Tokens& tokens, Run type) {
    const std::uint32_t end = type.end - (tokens[type.end - 1] == "?" ? 1 : 0);
    const bool is_array = type.size() > 2 && tokens[end - 1] == "]" && tokens[end - 2] == "[";
    return {.kind = kind_of_type(tokens, is_array ? Run{type.begin, end - 2} : type), .takes_rest = is_array};
}

std::vector<yarn::DefinedParameter> read_parameters(const Tokens& tokens, Run list) {
    std::vector<yarn::DefinedParameter> parameters;
    for (const Run written : tokens.split(list, ",")) {
        const std::vector<Run> sides = tokens.split(written, "=");
        if (sides.empty() || sides.front().empty()) {
            continue;
        }
        const Run type{sides.front().begin, sides.front().end - 1};
        // Yarn Spinner passes this one itself.
        if (!type.empty() && tokens[type.end - 1].ends_with("CancellationToken")) {
            continue;
        }
        yarn::DefinedParameter& parameter = parameters.emplace_back(parameter_of_type(tokens, type));
        parameter.name = tokens[type.end];
        if (sides.size() > 1) {
            parameter.default_value = sides[1].empty() ? "" : tokens.file.view(tokens.slice_of(sides[1]));
        }
        // Each definition has a copy of its list, so the rest of a very long one is taken to be any words.
        if (constexpr std::size_t most_parameters = 32; parameters.size() > most_parameters) {
            parameter = {.takes_rest = true};
        }
        // What follows an array is Yarn Spinner 1's callback, and takes no word.
        if (parameter.takes_rest) {
            break;
        }
    }
    return parameters;
}

} // namespace plotc::csharp
