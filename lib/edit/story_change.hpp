// What a rename or a move gives: all that must be written, once it is proved to leave the story as it was.
#pragma once

#include "edit/rewrite.hpp"

namespace plotc {

/// Both paths are absolute. Nothing is at `to` yet.
struct FileRename {
    std::string from;
    std::string to;
};

struct NewFile {
    std::string path; ///< Absolute.
    std::string text; ///< UTF-8.
};

/// What to do with a change that the language has no way to tell old saves of. One that touches Yarn is always made,
/// with a note, since Yarn has no `#was:` at all.
enum class SaveLosses : std::uint8_t { AreRefused, AreNoted };

struct StoryChange {
    std::vector<FileEdits> edits;    ///< Of the Compilation's sources: scripts, tests, plotc.toml and translations.
    std::vector<FileRename> renames; ///< To be made after the edits, which know the files by their old names.
    std::vector<NewFile> new_files;
    /// What is left for people to do, such as in the game's code. Each is a whole sentence, and may have no span.
    std::vector<Note> notes;
    std::vector<NewFile> removals; ///< Each with the text that it must still have. Only an undo has any.
};

/// Hands all of it to `writer`. It is written when `writer` commits.
void stage_change(FileWriter& writer, const Project& project, const StoryChange& change);
/// The same for all but its edits.
void stage_whole_files(FileWriter& writer, const StoryChange& change);

} // namespace plotc
