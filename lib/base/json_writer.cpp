#include "base/json_writer.hpp"

#include "base/unicode.hpp"

#include <array>
#include <charconv>
#include <fmt/core.h>
#include <utility>

namespace plotc {

void JsonWriter::new_line() {
    text_ += '\n';
    text_.append(open_.size(), '\t');
}

void JsonWriter::begin_member() {
    if (std::exchange(after_key_, false) || open_.empty()) {
        return;
    }
    const bool follows = std::exchange(open_.back().has_members, true);
    if (follows) {
        text_ += ',';
    }
    if (open_.back().layout == Lines) {
        new_line();
    } else if (follows) {
        text_ += ' ';
    }
}

JsonWriter& JsonWriter::open(char opener, char closer, Layout layout) {
    begin_member();
    text_ += opener;
    open_.push_back({closer, layout, false});
    return *this;
}

JsonWriter& JsonWriter::end() {
    const Container closed = open_.back();
    open_.pop_back();
    if (closed.layout == Lines && closed.has_members) {
        new_line();
    }
    text_ += closed.closer;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    begin_member();
    text_ += '"';
    text_ += name;
    text_ += "\": ";
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::literal(std::string_view json) {
    begin_member();
    text_ += json;
    return *this;
}

JsonWriter& JsonWriter::number(std::int64_t value) {
    std::array<char, 24> digits{};
    return literal({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
}

JsonWriter& JsonWriter::string(std::string_view text) {
    begin_member();
    text_ += '"';
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char byte = text[at];
        if (byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\') {
            ++at;
            continue;
        }
        const CodePoint point = first_point(text.substr(at));
        const char32_t c = point.value;
        if (c < 0xA0 || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == 0xFFFD) {
            text_ += text.substr(copied, at - copied);
            copied = at + point.size;
            if (c == '"' || c == '\\' || c == '\n') {
                text_ += {'\\', c == '\n' ? 'n' : byte};
            } else {
                text_ += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
            }
        }
        at += point.size;
    }
    text_ += text.substr(copied);
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::strings(std::span<const std::string> texts) {
    begin_array();
    for (const std::string& text : texts) {
        string(text);
    }
    return end();
}

} // namespace plotc
