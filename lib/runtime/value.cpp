#include "plotc/value.hpp"

#include "plotc/yarn.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace plotc {
namespace {

template <class Vector> bool holds_finite(const Value& value) {
    const auto* vector = std::get_if<Vector>(&value);
    return vector != nullptr && std::ranges::all_of(*vector, [](float component) { return std::isfinite(component); });
}

bool has_type(const Bundle& bundle, const Value& value, const Type& type) {
    const bool is_string = std::holds_alternative<std::string>(value);
    const bool is_int = std::holds_alternative<std::int32_t>(value);
    switch (type.kind) {
    case Kind::Bool: return std::holds_alternative<bool>(value);
    case Kind::Int:
    case Kind::State: return is_int;
    case Kind::Float:
        return std::holds_alternative<float>(value) && (type.same_as(yarn_number) || std::isfinite(as<float>(value)));
    case Kind::String:
    case Kind::Asset: return is_string;
    case Kind::Text:
        return is_string || (std::holds_alternative<TextId>(value) && bundle.texts.contains(as<TextId>(value)));
    case Kind::Enum: {
        const auto* held = std::get_if<EnumValue>(&value);
        return held != nullptr && raw(held->type) == type.which && held->index < bundle.enums[held->type].cases.size();
    }
    case Kind::Set: {
        const auto* held = std::get_if<SetValue>(&value);
        return held != nullptr && raw(held->type) == type.which &&
               std::ranges::adjacent_find(held->cases, std::greater_equal<>()) == held->cases.end() &&
               (held->cases.empty() || held->cases.back() < bundle.enums[held->type].cases.size());
    }
    case Kind::Vec2: return holds_finite<Vec2>(value);
    case Kind::Vec3: return holds_finite<Vec3>(value);
    case Kind::Actor: return is_string || is_int;
    case Kind::Link: return std::holds_alternative<Link>(value);
    case Kind::Unknown: break;
    }
    return false;
}

struct Printer {
    const Bundle& bundle;

    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::int32_t value) const { return std::to_string(value); }
    std::string operator()(float value) const { return to_text(value); }
    std::string operator()(const std::string& value) const { return value; }
    std::string operator()(TextId value) const { return fill(bundle, bundle.texts[value].pattern, {}); }
    std::string operator()(EnumValue value) const { return bundle.enums[value.type].cases[value.index].name; }
    std::string operator()(const Vec2& value) const { return to_text(value[0]) + "|" + to_text(value[1]); }
    std::string operator()(const Vec3& value) const {
        return (*this)(Vec2{value[0], value[1]}) + "|" + to_text(value[2]);
    }
    std::string operator()(Link value) const { return bundle.spell(value); }
    std::string operator()(const SetValue& value) const {
        std::string names;
        for (const std::uint32_t index : value.cases) {
            names.append(names.empty() ? "" : ", ").append(bundle.enums[value.type].cases[index].name);
        }
        return names;
    }
};

} // namespace

Value fit(const Bundle& bundle, Value value, const Type& type, std::string_view holder) {
    if (type.kind == Kind::Float && std::holds_alternative<std::int32_t>(value)) {
        value = static_cast<float>(as<std::int32_t>(value));
    } else if (type.same_as(yarn_anything) &&
               (std::holds_alternative<bool>(value) || std::holds_alternative<std::int32_t>(value) ||
                std::holds_alternative<float>(value))) {
        value = yarn_text(bundle, value);
    }
    if (!has_type(bundle, value, type)) {
        throw Fault("`" + std::string(holder) + "` needs a value of type " + bundle.spell(type));
    }
    if (type.is_number()) {
        const double number = type.kind == Kind::Int ? static_cast<double>(as<std::int32_t>(value)) : as<float>(value);
        if (number < type.low || number > type.high) {
            throw Fault(to_text(bundle, value) + " is outside the range of `" + std::string(holder) + "` (" +
                        bundle.spell(type) + ")");
        }
    }
    return value;
}

Value zero_of(const Type& type) {
    const double number = type.low <= 0 && type.high >= 0 ? 0 : (std::isfinite(type.low) ? type.low : type.high);
    switch (type.kind) {
    case Kind::Bool: return false;
    case Kind::Int:
    case Kind::State: return static_cast<std::int32_t>(number);
    case Kind::Float: return static_cast<float>(number);
    case Kind::Enum: return EnumValue{EnumId{type.which}, 0};
    case Kind::Set: return SetValue{EnumId{type.which}};
    case Kind::Vec2: return Vec2{};
    case Kind::Vec3: return Vec3{};
    case Kind::Link: return Link{none<InstanceId>, return_node};
    default: return std::string();
    }
}

std::string to_text(float number) {
    if (!std::isfinite(number)) {
        return std::isnan(number) ? "NaN" : (number < 0 ? "-Infinity" : "Infinity");
    }
    // The fixed format would give every digit of a large float; only the scientific one gives the fewest.
    std::array<char, 32> buffer{};
    const char* end =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(number), std::chars_format::scientific)
            .ptr;
    const std::string_view scientific(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
    const std::size_t e = scientific.find('e');
    std::string digits(scientific.substr(0, e));
    std::erase(digits, '.');
    const int whole_digits = std::stoi(std::string(scientific.substr(e + 1))) + 1;
    if (whole_digits <= 0) {
        digits = "0." + std::string(static_cast<std::size_t>(-whole_digits), '0') + digits;
    } else if (const auto point = static_cast<std::size_t>(whole_digits); point < digits.size()) {
        digits.insert(point, ".");
    } else {
        digits.resize(point, '0');
    }
    return number < 0 ? "-" + digits : digits;
}

std::string to_text(const Bundle& bundle, const Value& value) { return std::visit(Printer{bundle}, value); }

} // namespace plotc
