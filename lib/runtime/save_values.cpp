#include "runtime/save_values.hpp"

namespace plotc::saved {

Value ValueReader::read_text(const Json& value, const Type& type) {
    const std::string& words = string_at(value, "words");
    const std::optional<TextId> text = finder_.text(string_at(value, "text"));
    try {
        if (text && type.kind == Kind::Text) {
            to_text(bundle_, *text);
            return *text;
        }
    } catch (const Fault&) {
        return words; // It has placeholders now.
    }
    return words;
}

EnumValue ValueReader::read_case(const std::string& name, const Type& type) const {
    const std::optional<EnumValue> found = finder_.enum_case(EnumId{type.which}, name);
    if (!found) {
        throw Fault("`" + bundle_.enums[EnumId{type.which}].name + "` has no case named `" + name + "`");
    }
    return *found;
}

SetValue ValueReader::read_set(const Json& value, const Type& type, const std::string& holder) {
    std::vector<Value> cases;
    for (const Json& name : member(value, "cases", Json::value_t::array)) {
        try {
            cases.emplace_back(read_case(string_of(name, "cases"), type));
        } catch (const Fault& fault) {
            out_.report.losses.push_back(
                {Loss::Of::Variable, holder, "a case of the saved set `" + holder + "` is dropped: " + fault.what()});
        }
    }
    return set_of(EnumId{type.which}, cases);
}

Value ValueReader::read(const Json& value, const Type& type, const std::string& holder) {
    std::optional<Value> held;
    if (value.is_boolean()) {
        held = value.get<bool>();
    } else if (value.is_number()) {
        const std::optional<std::int32_t> whole = int_of(value);
        held = whole ? Value(*whole) : Value(value.get<float>());
    } else if (value.is_string()) {
        const auto& text = value.get_ref<const std::string&>();
        const std::optional<Link> link = type.kind == Kind::Link ? finder_.link(text) : std::nullopt;
        held = link ? Value(*link) : Value(text);
    } else if (const std::optional<Vec2> vec2 = vector_of<Vec2>(value)) {
        held = *vec2;
    } else if (const std::optional<Vec3> vec3 = vector_of<Vec3>(value)) {
        held = *vec3;
    } else if (value.contains("number")) {
        const std::string& name = string_at(value, "number");
        const float endless = std::numeric_limits<float>::infinity();
        held = name == "NaN" ? std::numeric_limits<float>::quiet_NaN() : (name.starts_with('-') ? -endless : endless);
    } else if (value.contains("text")) {
        held = read_text(value, type);
    } else if (value.contains("case") && type.kind == Kind::Enum) {
        held = read_case(string_at(value, "case"), type);
    } else if (value.contains("cases") && type.kind == Kind::Set) {
        held = read_set(value, type, holder);
    }
    if (!held) {
        throw Fault("it is not of type " + bundle_.spell(type));
    }
    return *held;
}

SharedWording ValueReader::read_wording(const std::string& source, const Json::object_t& translations) const {
    Wording wording{source};
    for (LocaleId locale : out_.state.fallbacks.ids()) {
        while (locale != none<LocaleId> && !translations.contains(bundle_.locales[raw(locale)].name)) {
            locale = out_.state.fallbacks[locale];
        }
        wording.translated.add({locale == none<LocaleId>
                                    ? source
                                    : string_of(translations.at(bundle_.locales[raw(locale)].name), "translations"),
                                locale});
    }
    return std::make_shared<const Wording>(std::move(wording));
}

} // namespace plotc::saved
