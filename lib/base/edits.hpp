// The one shape of a change to scripts. A quick fix, `fmt` and `tag` each give a list of these, over any files.
#pragma once

#include "base/source.hpp"

#include <span>
#include <vector>

namespace plotc {

struct Edit {
    Span span; ///< In the text as it is before any edit of the list. Empty for an insertion.
    std::string replacement;
};

using Edits = std::vector<Edit>;

/// The edits of one file, in the order of its text. None overlaps another.
struct FileEdits {
    FileId file{};
    Edits edits;
};

/// Whether both touch the same text, so that making either would garble the other. Neighbours do not.
inline bool overlap(Span one, Span other) {
    return one.file == other.file && one.begin < other.end && other.begin < one.end;
}

/// The files are in the order in which `edits` first names them, and insertions at one offset keep their order. Throws
/// a Failure if two edits overlap or one lies outside its file, since leaving one out would be half a change.
std::vector<FileEdits> edits_by_file(const Sources& sources, Edits edits);

/// The text of `part` once `edits` are made, which are in order and lie within it.
std::string edited_text(const SourceFile& file, Slice part, std::span<const Edit> edits);
std::string edited_text(const Sources& sources, const FileEdits& change);

} // namespace plotc
