// What the three formats have in common: each is read once, and can write itself again with other entries while
// keeping all that plotc has no use for.
#pragma once

#include "strings/catalog.hpp"

#include <memory>
#include <span>

namespace plotc {

/// A string of the story, with what a translator is told about it.
struct ExportedString {
    std::string id;
    std::string source;
    std::string kind;
    std::string speaker;
    std::string direction;
    std::string location;
    std::string line_before;
    std::string comment;
    std::vector<std::string> former_ids;
    std::vector<std::string> parts; ///< What the forms of its varying text mean, a sentence for each.

    /// "Speaker: Mara" and the like, one line each, for the formats that have no columns.
    std::vector<std::string> notes() const;
};

/// One entry of the file that is to be written.
struct MergedEntry {
    const ExportedString* string = nullptr; ///< Null if it is obsolete.
    /// The old entry whose translation and remarks it has. Two may have the same, and the obsolete one then comes last.
    std::optional<std::size_t> from;
    bool needs_review = false;
    std::string former_source;
    /// To add to the translator's own notes, where it stays until someone deletes it.
    std::string new_note;
};

struct ExportHeading {
    std::string source_locale;
    std::string locale;
};

class CatalogFile {
  public:
    CatalogFile(const SourceFile& file, FileId id, Diagnostics& diagnostics)
        : file_(file), id_(id), diagnostics_(diagnostics) {}
    virtual ~CatalogFile() = default;

    /// The bytes of the file with these entries. Call it once, and only if the catalog is whole. Throws Failure.
    virtual std::string rewrite(std::span<const MergedEntry> entries, const ExportHeading& heading) = 0;

    Catalog catalog;

  protected:
    Span span(std::size_t begin, std::size_t end) const;
    /// Reports why the file cannot be read wholly.
    void refuse(Span where, std::string message, std::string help);

    const SourceFile& file_;

  private:
    friend std::unique_ptr<CatalogFile> open_catalog(const SourceFile&, FileId, Diagnostics&);
    /// Not called for a blank file, which is a new one.
    virtual void read() = 0;
    bool refuse_as_a_whole(CatalogFormat format);
    void refuse_repeated_ids();

    FileId id_;
    Diagnostics& diagnostics_;
    std::size_t refusals_ = 0;
};

/// As `read_catalog`. The result refers to `file`.
std::unique_ptr<CatalogFile> open_catalog(const SourceFile& file, FileId id, Diagnostics& diagnostics);

std::unique_ptr<CatalogFile> make_po_file(const SourceFile& file, FileId id, Diagnostics& diagnostics);
std::unique_ptr<CatalogFile> make_xliff_file(const SourceFile& file, FileId id, Diagnostics& diagnostics);
std::unique_ptr<CatalogFile> make_csv_file(const SourceFile& file, FileId id, Diagnostics& diagnostics);

/// Without blanks and line ends at either end.
std::string_view trim_lines(std::string_view text);

} // namespace plotc
