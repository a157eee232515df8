#include "game/written_values.hpp"

#include "base/unicode.hpp"
#include "runtime/read_float.hpp"

#include <algorithm>

namespace plotc {
namespace {

std::string_view without_blanks(std::string_view text) {
    const auto test = [](char32_t c) { return c == ' ' || c == '\t'; };
    return trim_end(trim_start(text, test), test);
}

std::optional<std::string_view> between(std::string_view opening, std::string_view text, char closing) {
    return text.size() > opening.size() && text.starts_with(opening) && text.ends_with(closing)
               ? std::optional(text.substr(opening.size(), text.size() - opening.size() - 1))
               : std::nullopt;
}

/// Digits, with perhaps a minus and a fraction.
bool is_plain_number(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    const std::size_t point = std::min(text.find('.'), text.size());
    const auto is_digits = [](std::string_view part) { return !part.empty() && trim_start(part, is_digit).empty(); };
    return is_digits(text.substr(0, point)) && (point == text.size() || is_digits(text.substr(point + 1)));
}

/// One that is too large, or no number at all, is infinite, which no type takes.
float float_in(std::string_view text) {
    double number = std::numeric_limits<double>::infinity();
    read_float(text, number);
    return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number)
                                                                 : std::numeric_limits<float>::infinity();
}

template <class Vector> Value read_written_vector(std::string_view text) {
    Vector vector{};
    const std::optional<std::string_view> listed = between(vector.size() == 2 ? "vec2(" : "vec3(", text, ')');
    std::string_view rest = listed.value_or(text);
    for (std::size_t i = 0; i < vector.size(); ++i) {
        const std::size_t end = i + 1 < vector.size() ? rest.find(listed ? ',' : '|') : rest.size();
        const std::string_view part = without_blanks(rest.substr(0, end));
        if (end == std::string_view::npos || !is_plain_number(part)) {
            return std::string(text);
        }
        vector.at(i) = float_in(part);
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return vector;
}

Value read_as_script(const Type& type, std::string_view text) {
    if (type.kind <= Kind::Text) {
        return std::string(text);
    }
    text = without_blanks(text);
    std::int32_t whole = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (type.kind == Kind::Actor && error == std::errc() && stop == text.data() + text.size()) {
        return whole;
    }
    switch (type.kind) {
    case Kind::Vec2: return read_written_vector<Vec2>(text);
    case Kind::Vec3: return read_written_vector<Vec3>(text);
    case Kind::Set: return std::string(between("set(", text, ')').value_or(text));
    default: return std::string(between("\"", text, '"').value_or(text));
    }
}

} // namespace

Value value_of(const Bundle& bundle, const Type& type, const WrittenOverride& written) {
    using Holds = WrittenOverride::Holds;
    const auto whole = static_cast<std::int32_t>(unity::parse_id(written.value));
    switch (written.holds) {
    case Holds::String: return read_as_script(type, written.value);
    case Holds::Int: return whole;
    case Holds::Float: return written.value.empty() ? 0.0F : float_in(written.value);
    case Holds::Bool: return whole != 0;
    default: break;
    }
    if (written.holds != Holds::Enum || type.kind != Kind::Enum) {
        return EnumValue{none<EnumId>}; // No type takes this.
    }
    const std::vector<EnumCase>& cases = bundle.enums[EnumId{type.which}].cases;
    const auto found = std::ranges::find(cases, whole, &EnumCase::number);
    return found != cases.end() ? found->name : std::to_string(whole);
}

} // namespace plotc
