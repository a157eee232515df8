// Typed access to a save's JSON. A member of the wrong shape is a SaveError that names it.
#pragma once

#include "plotc/save.hpp"

#include <nlohmann/json.hpp>

namespace plotc::saved {

/// Numbers are read straight to 32 bits: by way of a double, some would round twice and come back changed.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

[[noreturn]] inline void refuse_member(std::string_view key) {
    throw SaveError("the save is damaged: `" + std::string(key) + "` is missing or of the wrong kind");
}

inline const Json& member(const Json& object, const char* key, Json::value_t type) {
    const auto found = object.find(key);
    if (found == object.end() || found->type() != type) {
        refuse_member(key);
    }
    return *found;
}

inline const std::string& string_of(const Json& value, const char* key) {
    if (!value.is_string()) {
        refuse_member(key);
    }
    return value.get_ref<const std::string&>();
}

inline const std::string& string_at(const Json& object, const char* key) {
    return string_of(member(object, key, Json::value_t::string), key);
}

/// Empty if it is left out.
inline const Json::object_t& object_at(const Json& object, const char* key) {
    static const Json::object_t empty;
    return object.contains(key) ? member(object, key, Json::value_t::object).get_ref<const Json::object_t&>() : empty;
}

inline const Json::array_t& array_at(const Json& object, const char* key) {
    static const Json::array_t empty;
    return object.contains(key) ? member(object, key, Json::value_t::array).get_ref<const Json::array_t&>() : empty;
}

inline std::optional<std::int32_t> int_of(const Json& value) {
    using Limits = std::numeric_limits<std::int32_t>;
    const bool fits = value.is_number_unsigned()
                          ? value.get<std::uint64_t>() <= std::uint64_t{Limits::max()}
                          : value.is_number_integer() && value.get<std::int64_t>() >= Limits::min();
    return fits ? std::optional(value.get<std::int32_t>()) : std::nullopt;
}

inline std::size_t count_of(const Json& value, const char* key) {
    const std::int32_t number = int_of(value).value_or(-1);
    if (number < 0) {
        refuse_member(key);
    }
    return static_cast<std::size_t>(number);
}

inline std::size_t count_at(const Json& object, const char* key) {
    return count_of(member(object, key, Json::value_t::number_unsigned), key);
}

template <class Vector> std::optional<Vector> vector_of(const Json& value) {
    Vector vector{};
    if (!value.is_array() || value.size() != vector.size()) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < vector.size(); ++i) {
        if (!value[i].is_number()) {
            return std::nullopt;
        }
        vector[i] = value[i].template get<float>();
    }
    return vector;
}

} // namespace plotc::saved
