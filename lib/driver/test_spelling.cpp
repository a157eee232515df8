#include "driver/test_spelling.hpp"

#include "base/unicode.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc {
namespace {

/// With a backslash before each character that `is_syntax` names, given the one before it.
template <class IsSyntax> std::string escaped_for_test(std::string_view text, IsSyntax is_syntax) {
    std::string escaped;
    char32_t before = ' ';
    for (std::string_view rest = text; !rest.empty();) {
        const CodePoint point = first_point(rest);
        const std::string_view bytes = rest.substr(0, point.size);
        const bool is_at_edge = rest.size() == text.size() || rest.size() == point.size;
        if (point.value == '\n') {
            escaped += "\\n";
        } else if (printable(bytes) != bytes || (is_at_edge && (is_gap(point.value) || is_odd_space(point.value)))) {
            escaped += fmt::format("\\u{{{:X}}}", static_cast<std::uint32_t>(point.value));
        } else {
            escaped.append(point.value == '\\' || is_syntax(before, point.value) ? "\\" : "").append(bytes);
        }
        before = point.value;
        rest.remove_prefix(point.size);
    }
    return escaped;
}

std::string quoted_for_test(std::string_view text) {
    return '"' + escaped_for_test(text, [](char32_t, char32_t c) { return c == '"' || c == '{' || c == '}'; }) + '"';
}

/// A float always has its point, since one without it may be too large for an int.
std::string float_for_test(float number) {
    const std::string text = to_text(number);
    return text.find('.') == std::string::npos && std::abs(number) >= 1e9F ? text + ".0" : text;
}

std::string case_for_test(const Enum& owner, std::uint32_t index) { return owner.name + "." + owner.cases[index].name; }

template <class Items, class Spell> std::string call_for_test(std::string name, const Items& items, Spell spell) {
    name += '(';
    for (const auto& item : items) {
        name.append(name.ends_with('(') ? "" : ", ").append(spell(item));
    }
    return name + ')';
}

} // namespace

std::string spell_test_text(std::string_view text) {
    const std::string escaped =
        escaped_for_test(text, [](char32_t before, char32_t c) { return is_gap(before) && (c == '#' || c == '/'); });
    return escaped.starts_with('@') ? "\\" + escaped : escaped;
}

std::optional<std::string> spell_test_value(const Bundle& bundle, const Type& type, const Value& value) {
    if (const auto* number = std::get_if<float>(&value)) {
        return std::isfinite(*number) ? std::optional(float_for_test(*number)) : std::nullopt;
    }
    if (const auto* one = std::get_if<EnumValue>(&value)) {
        return case_for_test(bundle.enums[one->type], one->index);
    }
    if (const auto* set = std::get_if<SetValue>(&value)) {
        return call_for_test("set", set->cases,
                             [&](std::uint32_t index) { return case_for_test(bundle.enums[set->type], index); });
    }
    if (const auto* vec2 = std::get_if<Vec2>(&value)) {
        return call_for_test("vec2", *vec2, float_for_test);
    }
    if (const auto* vec3 = std::get_if<Vec3>(&value)) {
        return call_for_test("vec3", *vec3, float_for_test);
    }
    if (type.kind == Kind::State) {
        const std::vector<AnimatorState>& states = bundle.animators[AnimatorId{type.which}].states;
        return quoted_for_test(std::ranges::find(states, as<std::int32_t>(value), &AnimatorState::hash)->path);
    }
    const bool is_bare = std::holds_alternative<bool>(value) || std::holds_alternative<std::int32_t>(value);
    return is_bare ? to_text(bundle, value) : quoted_for_test(to_text(bundle, value));
}

bool can_name_in_test(std::string_view name) {
    static constexpr std::array<std::string_view, 5> keywords{"and", "or", "not", "true", "false"};
    return is_name_start(first_point(name).value) && take_while(name, is_name_part) == name &&
           std::ranges::count(keywords, name) == 0;
}

} // namespace plotc
