// A checked view of a parsed JSON bundle: asking a value for what it is not throws a BundleError that names its key.
// nlohmann-json is slow to compile, so the rest of this folder sees it only through this view.
#pragma once

#include "plotc/bundle.hpp"

#include <nlohmann/json_fwd.hpp>

namespace plotc {

/// Throws BundleError.
[[noreturn]] void damaged_json(const std::string& cause);

/// Text from a bundle, made short and safe enough for a message.
std::string quoted_for_message(std::string_view text);

class JsonValue {
  public:
    JsonValue(const nlohmann::json& value, const char* key) : value_(&value), key_(key) {}

    std::optional<JsonValue> find(const char* key) const;
    JsonValue operator[](const char* key) const;
    /// A member that is false when left out.
    bool flag(const char* key) const;
    /// A member that is empty when left out.
    std::vector<std::string> strings(const char* key) const;

    bool is_object() const;
    bool is_string() const;
    std::vector<JsonValue> items() const;
    /// Lives as long as the document.
    std::string_view string() const;
    bool boolean() const;
    std::int32_t integer() const;
    /// A whole number that is not negative.
    std::uint32_t count() const;
    double number() const;

    /// Refuses the bundle because this value is not `what`.
    [[noreturn]] void expected(std::string_view what) const;

  private:
    const nlohmann::json* value_;
    const char* key_;
};

class JsonDocument {
  public:
    explicit JsonDocument(std::string_view text);
    JsonValue root() const { return {*root_, "bundle"}; }

  private:
    std::shared_ptr<const nlohmann::json> root_;
};

} // namespace plotc
