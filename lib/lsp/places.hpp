// From the compiler's spans to the editor's URIs and ranges.
#pragma once

#include "lsp/editor.hpp"
#include "lsp/snapshot.hpp"

namespace plotc::lsp {

JsonWriter& write_position(JsonWriter& json, LineColumn position);
JsonWriter& write_range(JsonWriter& json, Range range);

/// It indexes a file's lines when it is first asked about that file, so make one for each answer.
class Places {
  public:
    Places(const Editor& editor, const Checked& checked);
    /// For the files of a project that could not be opened.
    Places(const Editor& editor, const Sources& sources, const FileSystem& files);

    const std::string& uri_of(FileId file) { return of(file).uri; }
    /// Null if it is not open.
    const Document* document_of(FileId file) { return of(file).document; }
    Range range_of(Span span);
    std::uint32_t offset_of(FileId file, LineColumn position);

    JsonWriter& write(JsonWriter& json, Span span) { return write_range(json, range_of(span)); }
    JsonWriter& write_location(JsonWriter& json, Span span);

  private:
    struct File {
        std::string uri;
        const Document* document = nullptr;
        std::optional<LineIndex> lines;
    };

    File& of(FileId file);
    const LineIndex& lines_of(FileId file);
    std::uint32_t shift_of(FileId file, std::uint32_t line);

    const Editor& editor_;
    const Sources& sources_;
    const FileSystem& files_;
    std::map<FileId, File> known_;
};

} // namespace plotc::lsp
