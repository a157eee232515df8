#include "base/source.hpp"

#include "runtime/utf8.hpp"

#include <algorithm>
#include <iterator>
#include <utf8.h>

namespace plotc {
namespace {

constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";
constexpr std::string_view utf16_little_bom = "\xFF\xFE";
constexpr std::string_view utf16_big_bom = "\xFE\xFF";

/// Which of a UTF-16 unit's two bytes is the high one.
std::size_t high_byte_of(Encoding encoding) { return encoding == Encoding::Utf16Big ? 0 : 1; }

/// Gives whether it is all sound. If not, `text` has what came before the fault.
bool decode_utf16(std::string_view bytes, Encoding encoding, std::string& text) {
    const std::size_t high = high_byte_of(encoding);
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8U |
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    }
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        return false;
    }
    return bytes.size() % 2 == 0;
}

} // namespace

Slice SourceFile::line_at(std::uint32_t offset) const {
    const auto is_end = [&](std::uint32_t at) { return text[at] == '\n' || text[at] == '\r'; };
    Slice line{offset, offset};
    while (line.begin > 0 && !is_end(line.begin - 1)) {
        --line.begin;
    }
    while (line.end < text.size() && !is_end(line.end)) {
        ++line.end;
    }
    return line;
}

SourceFile decode_source(std::string path, Language language, std::optional<std::string> content) {
    SourceFile file{std::move(path), language};
    if (!content || content->size() > max_file_bytes) {
        file.unreadable = {true, true, 0, "this file is larger than 256 MiB", "split it into several files"};
        return file;
    }
    bool is_cut = false;
    if (content->starts_with(utf16_little_bom) || content->starts_with(utf16_big_bom)) {
        file.encoding = content->starts_with(utf16_big_bom) ? Encoding::Utf16Big : Encoding::Utf16Little;
        is_cut = !decode_utf16(std::string_view(*content).substr(utf16_big_bom.size()), file.encoding, file.text);
    } else {
        file.encoding = content->starts_with(utf8_bom) ? Encoding::Utf8WithBom : Encoding::Utf8;
        file.text = std::move(content->erase(0, file.encoding == Encoding::Utf8 ? 0 : utf8_bom.size()));
    }
    // A zero is valid UTF-8, but no text has one, and what follows it is not worth reading as lines.
    if (const std::size_t zero = file.text.find('\0'); zero != std::string::npos) {
        file.text.resize(zero);
        is_cut = true;
    }
    const std::size_t invalid = first_invalid_utf8(file.text);
    if (is_cut || invalid != std::string::npos) {
        file.unreadable = {false, is_cut, static_cast<std::uint32_t>(std::min(invalid, file.text.size())),
                           "this file is not UTF-8 text",
                           "save it again as UTF-8: in Notepad, File > Save As > Encoding: UTF-8"};
        // The ending keeps the library from throwing if the last character is cut short.
        file.text = utf8::replace_invalid(file.text + "\n");
        file.text.pop_back();
    }
    return file;
}

std::string encode_source(std::string_view text, Encoding encoding) {
    if (encoding == Encoding::Utf8 || encoding == Encoding::Utf8WithBom) {
        return std::string(encoding == Encoding::Utf8 ? "" : utf8_bom).append(text);
    }
    std::string bytes(encoding == Encoding::Utf16Big ? utf16_big_bom : utf16_little_bom);
    for (const char16_t unit : utf8::utf8to16(text)) {
        bytes.append(2, static_cast<char>(unit & 0xFFU));
        bytes[bytes.size() - 2 + high_byte_of(encoding)] = static_cast<char>(unit >> 8U);
    }
    return bytes;
}

} // namespace plotc
