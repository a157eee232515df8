// Streams JSON into a string. A bundle has millions of values, and building a tree of them first would cost more time
// and memory than the whole compile; reading JSON is left to nlohmann-json.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plotc {

class JsonWriter {
  public:
    /// A container's members go on one line, or each on its own.
    enum Layout : std::uint8_t { Inline, Lines };

    JsonWriter& begin_object(Layout layout = Inline) { return open('{', '}', layout); }
    JsonWriter& begin_array(Layout layout = Inline) { return open('[', ']', layout); }
    JsonWriter& end();

    /// `name` is a literal that needs no escapes.
    JsonWriter& key(std::string_view name);
    /// Controls are escaped and bytes that are not UTF-8 replaced, so the output is safe to print.
    JsonWriter& string(std::string_view text);
    JsonWriter& strings(std::span<const std::string> texts);
    JsonWriter& number(std::int64_t value);
    JsonWriter& boolean(bool value) { return literal(value ? "true" : "false"); }
    JsonWriter& null() { return literal("null"); }
    /// A value that is JSON already.
    JsonWriter& literal(std::string_view json);

    std::string& text() { return text_; }
    /// The document, with a line end.
    std::string finish() { return std::move(text_ += '\n'); }

  private:
    struct Container {
        char closer;
        Layout layout;
        bool has_members;
    };

    JsonWriter& open(char opener, char closer, Layout layout);
    void begin_member();
    void new_line();

    std::string text_;
    std::vector<Container> open_;
    bool after_key_ = false;
};

} // namespace plotc
