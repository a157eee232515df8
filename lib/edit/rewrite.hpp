// All that rewrites a script lies in this folder.
//
// A tool, such as layout, fix or tagging, only works out a list of edits. They all come here to be made: the project is
// compiled again with the new text and compared with what it was, so that a bug in a tool ends in a refusal and never
// in a changed story.
#pragma once

#include "base/edits.hpp"
#include "driver/compile.hpp"
#include "system/file_writer.hpp"

namespace plotc {

enum class Promise : std::uint8_t {
    SameStory,     ///< The same bundle, to the byte, and the same errors.
    StillCompiles, ///< For edits that are meant to change the story: if it had no error, it has none.
};

/// Whether a verb may rewrite this file: a script on disk, not an asset, that lies under the paths.
bool is_rewritable(const Project& project, FileId file);

/// `project` with the new text of these files.
Project with_edits(Project project, std::span<const FileEdits> changes);

/// The edits by file, once they are shown to keep the promise. Throws a Failure if they do not.
std::vector<FileEdits> prove_edits(const Compilation& before, Edits edits, Promise promise);

/// Hands the new text to `writer`, in the encoding that the file has. It is written when `writer` commits.
void stage_edits(FileWriter& writer, const Project& project, const FileEdits& change);

/// Hands a whole new script to `writer`. It replaces one that is there only if `may_replace`, and never anything else.
void stage_new_script(FileWriter& writer, const std::string& path, std::string text, bool may_replace);

} // namespace plotc
