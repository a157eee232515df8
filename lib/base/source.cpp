#include "base/source.hpp"

#include "base/unicode.hpp"
#include "runtime/utf8.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";
constexpr char32_t replacement = 0xFFFD;
constexpr std::string_view resave_help = "save the file again as UTF-8: in Notepad, File > Save As > Encoding: UTF-8";

void complain(SourceFile& file, std::size_t offset, std::string message, std::string_view help) {
    if (!file.unreadable) {
        file.unreadable = {false, static_cast<std::uint32_t>(offset), std::move(message), std::string(help)};
    }
}

void decode_utf16(SourceFile& file, std::string_view bytes) {
    const std::size_t high = file.encoding == Encoding::Utf16Big ? 0 : 1;
    const auto unit = [&](std::size_t at) {
        return char32_t{static_cast<unsigned char>(bytes[at + high])} << 8U |
               static_cast<unsigned char>(bytes[at + 1 - high]);
    };
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        char32_t point = at + 1 < bytes.size() ? unit(at) : 0xDC00;
        if (point >> 10U == 0xD800U >> 10U && at + 3 < bytes.size() && unit(at + 2) >> 10U == 0xDC00U >> 10U) {
            at += 2;
            point = 0x10000 + ((point - 0xD800) << 10U) + (unit(at) - 0xDC00);
        } else if (point >= 0xD800 && point <= 0xDFFF) {
            complain(file, file.text.size(), "this UTF-16 file has half of a character here",
                     "retype this character, or restore the file from version control");
            point = replacement;
        }
        append_utf8(file.text, point);
    }
}

struct LegacyEncoding {
    std::string_view name;
    std::string_view iconv_name;
};

/// Tells the old Windows encodings apart by the bytes of their commonest letters. Only the advice depends on it.
LegacyEncoding guess_legacy_encoding(std::string_view bytes) {
    std::size_t high = 0;
    std::size_t kana_leads = 0;
    std::size_t beside_latin = 0;
    std::size_t below_cyrillic = 0;
    bytes = bytes.substr(0, 1U << 16U);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = static_cast<unsigned char>(bytes[i]);
        if (byte >= 0x80) {
            ++high;
            kana_leads += byte >= 0x81 && byte <= 0x83 ? 1U : 0U;
            below_cyrillic +=
                byte >= 0xA1 && byte < 0xC0 && byte != 0xA8 && byte != 0xB8 && byte != 0xAB && byte != 0xBB ? 1U : 0U;
            const auto is_ascii = [&](std::size_t at) {
                return at >= bytes.size() || static_cast<unsigned char>(bytes[at]) < 0x80;
            };
            beside_latin += is_ascii(i - 1) && is_ascii(i + 1) ? 1U : 0U;
        }
    }
    if (kana_leads * 6 > high) {
        return {"Shift-JIS (Japanese Windows)", "CP932"};
    }
    if (beside_latin * 2 > high) {
        return {"Windows-1252 (Western Windows)", "CP1252"};
    }
    if (below_cyrillic * 10 > high) {
        return {"GBK (Chinese Windows)", "GBK"};
    }
    return {"Windows-1251 (Russian Windows)", "CP1251"};
}

void decode_utf8(SourceFile& file, std::string bytes) {
    const std::size_t invalid = first_invalid_utf8(bytes);
    if (invalid == std::string::npos) {
        file.text = std::move(bytes);
        return;
    }
    std::size_t replaced = 0;
    std::size_t kept = 0;
    for (std::string_view rest = bytes; !rest.empty() && file.text.size() < max_file_bytes;) {
        const std::string_view valid = rest.substr(0, first_invalid_utf8(rest));
        file.text += valid;
        kept += static_cast<std::size_t>(std::ranges::count_if(valid, is_continuation_byte));
        rest.remove_prefix(valid.size());
        if (!rest.empty()) {
            append_utf8(file.text, replacement);
            rest.remove_prefix(1);
            ++replaced;
        }
    }
    if (kept > replaced * 4 || file.encoding == Encoding::Utf8WithBom) {
        complain(file, invalid, "this character is not UTF-8, though the rest of the file is",
                 "retype it: it was cut in half, or pasted from a file in another encoding");
        return;
    }
    const LegacyEncoding guess = guess_legacy_encoding(bytes);
    complain(file, invalid, fmt::format("this file is not UTF-8; it looks like {}", guess.name),
             fmt::format("{}. Or convert it with `iconv -f {} -t UTF-8`", resave_help, guess.iconv_name));
}

/// Recognises files that are no text at all, whose lines are not worth reading.
bool refuse_other_format(SourceFile& file, std::string_view bytes) {
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("{\\rtf") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        complain(file, 0, "this is a word processor's document, not plain text",
                 "save it as Plain Text, with the encoding UTF-8");
    } else if (bytes.starts_with("version https://git-lfs")) {
        complain(file, 0, "this is a Git LFS pointer, not the file itself", "run `git lfs pull` to fetch the file");
    } else if (bytes.starts_with(std::string_view("\xFF\xFE\0\0", 4)) ||
               bytes.starts_with(std::string_view("\0\0\xFE\xFF", 4))) {
        complain(file, 0, "this file is UTF-32", resave_help);
    }
    return file.unreadable.has_value();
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
    if (!content || content->size() > max_file_bytes) {
        return {std::move(path), language, "", Encoding::Utf8,
                Unreadable{true, 0, "this file is larger than 256 MiB", "split it into several files"}};
    }
    std::string& bytes = *content;
    SourceFile file{std::move(path), language};
    if (refuse_other_format(file, bytes)) {
        return file;
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        file.encoding = bytes.front() == '\xFE' ? Encoding::Utf16Big : Encoding::Utf16Little;
        decode_utf16(file, bytes);
    } else if (const std::size_t zero = bytes.find('\0'); zero < 64) {
        complain(file, 0, "this file is binary, or UTF-16 without a byte order mark", resave_help);
    } else {
        if (bytes.starts_with(utf8_bom)) {
            file.encoding = Encoding::Utf8WithBom;
            bytes.erase(0, utf8_bom.size());
        }
        decode_utf8(file, std::move(bytes));
    }
    if (const std::size_t zero = file.text.find('\0'); zero != std::string::npos) {
        complain(file, zero, "this file holds a zero byte, which text never does",
                 "restore the file from version control, or save it again as UTF-8");
        file.text.resize(std::max<std::size_t>(zero, file.unreadable->offset));
    }
    return file;
}

std::string encode_source(std::string_view text, Encoding encoding) {
    if (encoding == Encoding::Utf8 || encoding == Encoding::Utf8WithBom) {
        return std::string(encoding == Encoding::Utf8 ? "" : utf8_bom).append(text);
    }
    std::string bytes;
    const auto put = [&](char32_t unit) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit & 0xFFU);
        bytes += encoding == Encoding::Utf16Big ? high : low;
        bytes += encoding == Encoding::Utf16Big ? low : high;
    };
    put(0xFEFF);
    for (const CodePoint point : CodePoints(text)) {
        if (point.value < 0x10000) {
            put(point.value);
        } else {
            put(0xD800 + ((point.value - 0x10000) >> 10U));
            put(0xDC00 + (point.value & 0x3FFU));
        }
    }
    return bytes;
}

} // namespace plotc
