// A file of translations (.po, .xlf or .csv), as it comes back from a translator's tools.
#pragma once

#include "base/diagnostic.hpp"

#include <vector>

namespace plotc {

enum class CatalogFormat : std::uint8_t { Po, Xliff, Csv, Tsv };

/// By the extension: .po, .xlf or .xliff, .csv, .tsv.
std::optional<CatalogFormat> catalog_format(std::string_view path);

/// Where the bytes of a text lie in a file that holds it escaped, quoted or wrapped.
struct TextOrigin {
    /// From `text` on, the text and the file advance together.
    struct Run {
        std::uint32_t text = 0;
        std::uint32_t file = 0;
    };

    Span whole; ///< Exists even if the text is empty.
    std::vector<Run> runs;

    /// Notes that byte `text` is at `file`. Calls come in the order of the text.
    void mark(std::size_t text, std::size_t file);
    /// Where bytes `begin` to `end` of the text are written.
    Span span_of(std::size_t begin, std::size_t end) const;
};

struct CatalogEntry {
    std::string id;
    /// The source that the translator saw. Nothing if the file does not say, as when a sheet's column was deleted.
    std::optional<std::string> source;
    std::string translation;   ///< Empty if there is none yet.
    std::string former_source; ///< What the translation was made from, if it awaits review and the file says.
    bool needs_review = false;
    bool is_obsolete = false; ///< An export found its line gone, and kept it in case the line comes back.
    bool has_remarks = false; ///< Someone added a comment or filled in a column of their own.
    Span id_span;
    Span source_span;
    TextOrigin translation_origin;

    /// Whether `source` is known and is not `current`. A tool that wrapped it, or put in no-break spaces, changed
    /// nothing.
    bool has_other_source(std::string_view current) const;
};

struct Catalog {
    std::string locale; ///< As the file spells it; empty if it does not say.
    Span locale_span;
    /// In the file's order. No two that are not obsolete have one id.
    std::vector<CatalogEntry> entries;
    /// If not, errors say why, and an id that `entries` lacks may still be in the file.
    bool is_whole = true;
};

/// Decodes the bytes of such a file. If it is not Unicode, the help says how a translator's tool saves it so.
SourceFile decode_catalog(std::string path, std::optional<std::string> content);

/// Reads `file`, which came from `decode_catalog` and whose path has a `catalog_format`. It reports `unreadable` too.
Catalog read_catalog(const SourceFile& file, FileId id, Diagnostics& diagnostics);

} // namespace plotc
