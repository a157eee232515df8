#include "strings/catalog.hpp"

#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "strings/catalog_file.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>
#include <unordered_map>

namespace plotc {
namespace {

bool is_sheet_format(std::optional<CatalogFormat> format) {
    return format == CatalogFormat::Csv || format == CatalogFormat::Tsv;
}

std::size_t find_line_starting(std::string_view text, std::string_view start) {
    std::size_t at = text.find(start);
    while (at != std::string_view::npos && at != 0 && text[at - 1] != '\n' && text[at - 1] != '\r') {
        at = text.find(start, at + 1);
    }
    return at;
}

} // namespace

std::optional<CatalogFormat> catalog_format(std::string_view path) {
    const std::string extension = file_extension(path);
    if (extension == ".po") {
        return CatalogFormat::Po;
    }
    if (extension == ".xlf" || extension == ".xliff") {
        return CatalogFormat::Xliff;
    }
    if (extension == ".csv" || extension == ".tsv") {
        return extension == ".csv" ? CatalogFormat::Csv : CatalogFormat::Tsv;
    }
    return std::nullopt;
}

std::string_view trim_lines(std::string_view text) {
    const auto is_space = [](char32_t c) { return is_gap(c) || c == '\n' || c == '\r'; };
    return trim_end(trim_start(text, is_space), is_space);
}

void TextOrigin::mark(std::size_t text, std::size_t file) {
    if (runs.empty() || file - runs.back().file != text - runs.back().text) {
        runs.push_back({static_cast<std::uint32_t>(text), static_cast<std::uint32_t>(file)});
    }
}

Span TextOrigin::span_of(std::size_t begin, std::size_t end) const {
    if (runs.empty()) {
        return whole;
    }
    const auto in_file = [&](std::size_t offset) {
        const auto after = std::ranges::upper_bound(runs, offset, {}, &Run::text);
        const Run& run = after == runs.begin() ? *after : *std::prev(after);
        return static_cast<std::uint32_t>(
            std::clamp<std::size_t>(run.file + (offset - run.text), whole.begin, whole.end));
    };
    return {whole.file, {in_file(begin), in_file(std::max(begin, end))}};
}

bool CatalogEntry::has_other_source(std::string_view current) const {
    if (!source || *source == current) {
        return false;
    }
    std::string unwrapped;
    for (std::string_view rest = *source; !rest.empty();) {
        const std::string_view gap = take_while(rest, [](char32_t c) { return is_blank(c) || c == '\n'; });
        unwrapped += gap.empty() ? rest.substr(0, first_point(rest).size)
                                 : (gap.find_first_not_of(' ') == std::string_view::npos ? gap : " ");
        rest.remove_prefix(gap.empty() ? first_point(rest).size : gap.size());
    }
    return unwrapped != current;
}

std::vector<std::string> ExportedString::notes() const {
    std::vector<std::string> lines;
    const auto add = [&](std::string_view label, std::string text) {
        std::ranges::replace_if(
            text, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
        if (!trim(text).empty()) {
            lines.push_back(fmt::format("{}: {}", label, trim(text)));
        }
    };
    add("Kind", kind == "line" ? "" : kind);
    add("Speaker", speaker);
    add("Direction", direction);
    add("Line before", line_before);
    add("Comment", comment);
    for (const std::string& sentence : parts) {
        add("Varies", sentence);
    }
    return lines;
}

Span CatalogFile::span(std::size_t begin, std::size_t end) const {
    const auto within = [&](std::size_t at) {
        at = std::min(at, file_.text.size());
        while (at < file_.text.size() && is_continuation_byte(file_.text[at])) {
            ++at;
        }
        return static_cast<std::uint32_t>(at);
    };
    return {id_, {within(begin), within(std::max(begin, end))}};
}

void CatalogFile::refuse(Span where, std::string message, std::string help) {
    constexpr std::size_t most_refusals = 20; // More are nearly always one mistake, made on every line.
    catalog.is_whole = false;
    if (++refusals_ <= most_refusals) {
        report(diagnostics_, Rule::TranslationFile, where, std::move(message)).with_help(std::move(help));
    }
}

bool CatalogFile::refuse_as_a_whole(CatalogFormat format) {
    const std::string_view text = file_.text;
    if (const std::optional<Unreadable>& cause = file_.unreadable) {
        refuse(span(cause->offset, cause->offset), cause->message, cause->help);
    } else if (const std::size_t at =
                   std::min(find_line_starting(text, "<<<<<<< "), find_line_starting(text, ">>>>>>> "));
               at != std::string_view::npos) {
        refuse(span(at, at + 7), "this file holds an unfinished merge from version control",
               "keep the right translations between `<<<<<<<` and `>>>>>>>`, and delete the marker lines");
    } else if (const std::string_view start = trim_lines(text);
               format != CatalogFormat::Xliff && (start.starts_with("<?xml") || start.starts_with("<xliff"))) {
        refuse(span(0, 0), fmt::format("this file is XML, though its name ends in {}", file_extension(file_.path)),
               "if it is XLIFF, end its name in .xlf; otherwise save it again in the format that its name gives");
    } else if (format != CatalogFormat::Po && !start.starts_with('<') &&
               find_line_starting(text, "msgid \"") != std::string_view::npos &&
               find_line_starting(text, "msgstr \"") != std::string_view::npos) {
        refuse(span(0, 0), fmt::format("this is a PO file, though its name ends in {}", file_extension(file_.path)),
               "end its name in .po");
    }
    return !catalog.is_whole;
}

void CatalogFile::refuse_repeated_ids() {
    std::unordered_map<std::string_view, Span> first_spans;
    first_spans.reserve(catalog.entries.size());
    std::set<const CatalogEntry*> repeats;
    for (const CatalogEntry& entry : catalog.entries) {
        if (entry.is_obsolete || first_spans.emplace(entry.id, entry.id_span).second) {
            continue;
        }
        repeats.insert(&entry);
        const std::size_t reported = diagnostics_.size();
        refuse(entry.id_span, fmt::format("the id `{}` is in this file twice", entry.id),
               "keep the better translation, and delete the other entry");
        if (diagnostics_.size() > reported) {
            diagnostics_.back().with_note(first_spans.at(entry.id), "it is first here");
        }
    }
    std::erase_if(catalog.entries, [&](const CatalogEntry& entry) { return repeats.contains(&entry); });
}

SourceFile decode_catalog(std::string path, std::optional<std::string> content) {
    SourceFile file = decode_source(std::move(path), Language::Other, std::move(content));
    const std::optional<CatalogFormat> format = catalog_format(file.path);
    if (file.unreadable && !file.unreadable->too_large && format != CatalogFormat::Xliff) {
        file.unreadable->help =
            is_sheet_format(format)
                ? "in the spreadsheet, choose File > Save As (or Download) > CSV UTF-8"
                : "in Poedit, choose Translation > Properties > Charset: UTF-8. Or run `msgconv -t UTF-8`";
    }
    return file;
}

std::unique_ptr<CatalogFile> open_catalog(const SourceFile& file, FileId id, Diagnostics& diagnostics) {
    const CatalogFormat format = catalog_format(file.path).value_or(CatalogFormat::Po);
    const auto make =
        is_sheet_format(format) ? make_csv_file : (format == CatalogFormat::Po ? make_po_file : make_xliff_file);
    std::unique_ptr<CatalogFile> opened = make(file, id, diagnostics);
    if (!opened->refuse_as_a_whole(format) && !trim_lines(file.text).empty()) {
        opened->read();
        opened->refuse_repeated_ids();
    }
    return opened;
}

Catalog read_catalog(const SourceFile& file, FileId id, Diagnostics& diagnostics) {
    return std::move(open_catalog(file, id, diagnostics)->catalog);
}

} // namespace plotc
