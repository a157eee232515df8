// This folder holds what every phase shares: text, spans, names, edits and diagnostics. None of it touches the system,
// so all of it works the same in an editor, a test or a browser.
//
// A file is decoded once, into valid UTF-8 that keeps its line ends. From then on a part of it is a pair of byte
// offsets, and no phase copies or counts lines; line_index.hpp turns offsets into lines and columns for people.
#pragma once

#include "plotc/table.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace plotc {

enum class FileId : std::uint32_t {};

/// Bytes of a file that the context names.
struct Slice {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::uint32_t size() const { return end - begin; }
    bool empty() const { return begin == end; }
    bool operator==(const Slice&) const = default;
};

struct Span {
    FileId file = none<FileId>;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    Span() = default;
    Span(FileId in, Slice slice) : file(in), begin(slice.begin), end(slice.end) {}
    Slice slice() const { return {begin, end}; }
    bool exists() const { return file != none<FileId>; }
    auto operator<=>(const Span&) const = default;
};

/// Keeps every offset in 32 bits, and a video that was named `.dlg` by mistake out of memory.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

enum class Language : std::uint8_t { Dialogue, Plot, Yarn, Other };
enum class Encoding : std::uint8_t { Utf8, Utf8WithBom, Utf16Little, Utf16Big };

/// Why a file's text cannot be trusted.
struct Unreadable {
    bool too_large = false;
    bool is_cut = false; ///< The text stops short of the file's end, so the rest may declare anything.
    std::uint32_t offset = 0;
    std::string message;
    std::string help;
};

struct SourceFile {
    std::string path; ///< As reports show it: relative to the working folder.
    Language language = Language::Dialogue;
    std::string text; ///< Always valid UTF-8, with no BOM and the line ends that the file has.
    Encoding encoding = Encoding::Utf8;
    std::optional<Unreadable> unreadable;
    /// A scene is too large to keep, so `text` may be only the line of it that a finding shows.
    std::uint32_t lines_left_out_above = 0;

    std::string_view view(Slice slice) const { return {text.data() + slice.begin, slice.size()}; }
    /// Where `part`, a view into `text`, lies.
    Slice slice_of(std::string_view part) const {
        const auto begin = static_cast<std::uint32_t>(part.data() - text.data());
        return {begin, begin + static_cast<std::uint32_t>(part.size())};
    }
    /// The line that holds `offset`, without its line end.
    Slice line_at(std::uint32_t offset) const;
};

using Sources = Table<FileId, SourceFile>;

/// Decodes a file's bytes, which are missing if there were too many to read. What cannot be decoded is replaced, and
/// described in `unreadable`.
SourceFile decode_source(std::string path, Language language, std::optional<std::string> content);

/// The bytes that hold `text` in `encoding`.
std::string encode_source(std::string_view text, Encoding encoding);

} // namespace plotc
