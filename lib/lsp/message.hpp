// JSON-RPC. What comes in is read through Json, so that only message.cpp needs nlohmann-json, which is slow to compile.
// What goes out is streamed by JsonWriter.
#pragma once

#include "base/json_writer.hpp"

#include <memory>
#include <optional>
#include <stdexcept>

namespace plotc::lsp {

enum class ErrorCode : std::int32_t {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestCancelled = -32800,
    ContentModified = -32801,
    RequestFailed = -32803,
};

struct ProtocolError : std::runtime_error {
    ProtocolError(ErrorCode error_code, const std::string& message) : std::runtime_error(message), code(error_code) {}
    ErrorCode code;
    std::string data; ///< As JSON, if there is any.
};

/// A part of a message, which it keeps alive. Any part may be asked for, and is then simply missing; but a value that
/// is missing, or of another type, throws InvalidParams.
class Json {
  public:
    Json() = default;
    /// Throws ParseError. Half of a surrogate pair, or a byte that is not UTF-8, is replaced by a character that takes
    /// as many columns, since refusing an edit would leave the two sides with different texts.
    static Json parse(std::string text);

    /// `key` is a literal.
    Json operator[](const char* key) const;

    bool exists() const { return value_ != nullptr; }
    bool is_null() const; ///< Or missing.
    bool is_object() const;
    bool is_array() const;
    bool is_text() const;
    bool is_number() const;
    bool is_true() const;
    bool is_false() const;

    const std::string& text() const;
    double number() const;
    std::int64_t integer() const;
    /// None if it is no array.
    std::vector<Json> items() const;
    /// Whether it is an array that has this string.
    bool lists(std::string_view wanted) const;
    /// As JSON, if it is a string or a number, which is what may name a request.
    std::optional<std::string> as_id() const;

  private:
    Json part(const void* value, const char* name) const;
    void require(bool is_right, std::string_view what) const;

    std::shared_ptr<const void> value_;
    const char* name_ = "params";
};

// `id`, `result` and `params` are JSON.
std::string result_message(std::string_view id, std::string_view result);
std::string error_message(std::string_view id, const ProtocolError& error);
std::string notification_message(std::string_view method, std::string_view params);
std::string request_message(std::int64_t id, std::string_view method, std::string_view params);

/// VS Code makes a link of `[words](target)` in a message, and a writer's names and paths must stay text.
std::string without_links(std::string text);

/// For a `catch` of any std::exception: the answer that the exception calls for.
ProtocolError error_of_exception();

} // namespace plotc::lsp
