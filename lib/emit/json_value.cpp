#include "emit/json_value.hpp"

#include "base/json_writer.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace plotc {
namespace {

/// A bundle nests nine deep. The parser does not recurse, but it would spend a hundred bytes on each `[` of a file.
constexpr int max_depth = 64;

void check_depth(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (in_string) {
            at += c == '\\' ? 1 : 0;
            in_string = c != '"';
        } else if (c == '"') {
            in_string = true;
        } else if (c == ']' || c == '}') {
            depth = std::max(0, depth - 1);
        } else if ((c == '[' || c == '{') && ++depth > max_depth) {
            damaged_json("its JSON is nested too deeply");
        }
    }
}

} // namespace

void damaged_json(const std::string& cause) { throw BundleError("the bundle is damaged: " + cause); }

std::string quoted_for_message(std::string_view text) {
    constexpr std::size_t longest = 80;
    return JsonWriter().string(text.substr(0, longest)).text() + (text.size() > longest ? "..." : "");
}

JsonDocument::JsonDocument(std::string_view text) {
    check_depth(text);
    try {
        root_ = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text.begin(), text.end()));
    } catch (const nlohmann::json::parse_error& error) {
        // The library's own message quotes the input, which may be huge or hold terminal controls.
        if (error.byte > text.size()) {
            damaged_json("it is cut short");
        }
        const auto line = std::ranges::count(text.substr(0, error.byte), '\n') + 1;
        damaged_json("line " + std::to_string(line) + " is not valid JSON");
    } catch (const nlohmann::json::exception&) {
        damaged_json("a number is too large");
    }
}

void JsonValue::expected(std::string_view what) const {
    const std::string found = is_string() ? ", not " + quoted_for_message(string()) : "";
    damaged_json("`" + std::string(key_) + "` needs " + std::string(what) + found);
}

bool JsonValue::is_object() const { return value_->is_object(); }

bool JsonValue::is_string() const { return value_->is_string(); }

std::optional<JsonValue> JsonValue::find(const char* key) const {
    if (!is_object()) {
        expected("an object");
    }
    const auto found = value_->find(key);
    return found == value_->end() ? std::nullopt : std::optional(JsonValue(*found, key));
}

JsonValue JsonValue::operator[](const char* key) const {
    const std::optional<JsonValue> found = find(key);
    if (!found) {
        damaged_json("`" + std::string(key) + "` is missing from `" + key_ + "`");
    }
    return *found;
}

bool JsonValue::flag(const char* key) const {
    const std::optional<JsonValue> found = find(key);
    return found && found->boolean();
}

std::vector<std::string> JsonValue::strings(const char* key) const {
    std::vector<std::string> all;
    if (const std::optional<JsonValue> found = find(key)) {
        for (const JsonValue& item : found->items()) {
            all.emplace_back(item.string());
        }
    }
    return all;
}

std::vector<JsonValue> JsonValue::items() const {
    if (!value_->is_array()) {
        expected("a list");
    }
    std::vector<JsonValue> all;
    all.reserve(value_->size());
    for (const nlohmann::json& item : *value_) {
        all.emplace_back(item, key_);
    }
    return all;
}

std::string_view JsonValue::string() const {
    if (!is_string()) {
        expected("a string");
    }
    return value_->get_ref<const std::string&>();
}

bool JsonValue::boolean() const {
    if (!value_->is_boolean()) {
        expected("true or false");
    }
    return value_->get<bool>();
}

std::int32_t JsonValue::integer() const {
    using Limits = std::numeric_limits<std::int32_t>;
    if (!value_->is_number_integer() || number() < Limits::min() || number() > Limits::max()) {
        expected("a whole number of 32 bits");
    }
    return value_->get<std::int32_t>();
}

std::uint32_t JsonValue::count() const {
    if (integer() < 0) {
        expected("a number that is not negative");
    }
    return value_->get<std::uint32_t>();
}

double JsonValue::number() const {
    if (!value_->is_number()) {
        expected("a number");
    }
    return value_->get<double>();
}

} // namespace plotc
