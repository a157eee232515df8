#include "lsp/message.hpp"

#include "base/failure.hpp"
#include "runtime/utf8.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace plotc::lsp {
namespace {

const nlohmann::json& tree_of(const std::shared_ptr<const void>& value) {
    static const nlohmann::json missing;
    return value ? *static_cast<const nlohmann::json*>(value.get()) : missing;
}

/// The UTF-16 unit that `text` starts with an escape for, or 0.
unsigned escaped_unit(std::string_view text) {
    unsigned unit = 0;
    if (text.size() >= 6 && text.starts_with("\\u")) {
        std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
    }
    return unit;
}

void replace_what_is_no_text(std::string& json) {
    const std::string_view text = json;
    for (std::size_t at = 0, found = 0; (found = first_invalid_utf8(text.substr(at))) != std::string::npos;) {
        at += found;
        json[at] = '?';
    }
    const auto half_at = [&](std::size_t at) { return escaped_unit(text.substr(at)) & 0xFC00U; };
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        if (half_at(at) == 0xD800 && half_at(at + 6) == 0xDC00) {
            at += 6;
        } else if (half_at(at) == 0xD800 || half_at(at) == 0xDC00) {
            std::ranges::copy(std::string_view("fffd"), &json[at + 2]);
        }
    }
}

JsonWriter begin_message() {
    JsonWriter json;
    json.begin_object().key("jsonrpc").string("2.0");
    return json;
}

} // namespace

Json Json::parse(std::string text) {
    auto tree = std::make_shared<nlohmann::json>(nlohmann::json::parse(text, nullptr, false));
    if (tree->is_discarded()) {
        replace_what_is_no_text(text);
        *tree = nlohmann::json::parse(text, nullptr, false);
    }
    if (tree->is_discarded()) {
        throw ProtocolError(ErrorCode::ParseError, "this message is not JSON");
    }
    Json whole;
    whole.value_ = std::move(tree);
    return whole;
}

Json Json::part(const void* value, const char* name) const {
    Json made;
    made.value_ = value == nullptr ? nullptr : std::shared_ptr<const void>(value_, value);
    made.name_ = name;
    return made;
}

Json Json::operator[](const char* key) const {
    const nlohmann::json& tree = tree_of(value_);
    const auto found = tree.find(key);
    return part(found == tree.end() ? nullptr : &*found, key);
}

bool Json::is_null() const { return tree_of(value_).is_null(); }
bool Json::is_object() const { return tree_of(value_).is_object(); }
bool Json::is_array() const { return tree_of(value_).is_array(); }
bool Json::is_text() const { return tree_of(value_).is_string(); }
bool Json::is_number() const { return tree_of(value_).is_number(); }
bool Json::is_true() const { return tree_of(value_).is_boolean() && tree_of(value_).get<bool>(); }
bool Json::is_false() const { return tree_of(value_).is_boolean() && !is_true(); }

void Json::require(bool is_right, std::string_view what) const {
    if (!is_right) {
        throw ProtocolError(ErrorCode::InvalidParams, fmt::format("`{}` must be {}", name_, what));
    }
}

const std::string& Json::text() const {
    require(is_text(), "a string");
    return tree_of(value_).get_ref<const std::string&>();
}

double Json::number() const {
    require(is_number(), "a number");
    return tree_of(value_).get<double>();
}

std::int64_t Json::integer() const {
    constexpr double largest = 9007199254740992; // Clients say "to the end of the line" with any large number.
    const double value = number();
    require(value == std::floor(value), "a whole number");
    return static_cast<std::int64_t>(std::clamp(value, -largest, largest));
}

std::vector<Json> Json::items() const {
    std::vector<Json> all;
    for (std::size_t i = 0; is_array() && i < tree_of(value_).size(); ++i) {
        all.push_back(part(&tree_of(value_)[i], name_));
    }
    return all;
}

bool Json::lists(std::string_view wanted) const {
    return std::ranges::any_of(items(), [&](const Json& item) { return item.is_text() && item.text() == wanted; });
}

std::optional<std::string> Json::as_id() const {
    return is_text() || is_number() ? std::optional(tree_of(value_).dump()) : std::nullopt;
}

std::string result_message(std::string_view id, std::string_view result) {
    return std::move(begin_message().key("id").literal(id).key("result").literal(result).end().text());
}

std::string error_message(std::string_view id, const ProtocolError& error) {
    JsonWriter json = begin_message();
    json.key("id").literal(id).key("error").begin_object().key("code").number(static_cast<int>(error.code));
    if (!error.data.empty()) {
        json.key("data").literal(error.data);
    }
    return std::move(json.key("message").string(without_links(error.what())).end().end().text());
}

std::string notification_message(std::string_view method, std::string_view params) {
    return std::move(begin_message().key("method").string(method).key("params").literal(params).end().text());
}

std::string request_message(std::int64_t id, std::string_view method, std::string_view params) {
    JsonWriter json = begin_message();
    json.key("id").number(id).key("method").string(method);
    return std::move((params.empty() ? json : json.key("params").literal(params)).end().text());
}

std::string without_links(std::string text) {
    for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at)) {
        text.insert(at + 1, " ");
    }
    return text;
}

ProtocolError error_of_exception() {
    try {
        throw;
    } catch (const ProtocolError& error) {
        return error;
    } catch (const Failure& failure) {
        return {ErrorCode::RequestFailed, failure.what() + (failure.help.empty() ? "" : "; " + failure.help)};
    } catch (const std::bad_alloc&) {
        return {ErrorCode::InternalError, "there is not enough memory for this project"};
    } catch (const std::exception& error) {
        return {ErrorCode::InternalError, error.what()};
    }
}

} // namespace plotc::lsp
