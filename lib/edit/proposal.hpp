// A rename or a move, from the edits that it plainly needs to a change that is proved.
//
// rename.cpp and move.cpp only propose. `prove_proposal` compiles the story as it would be, and pairs each part of it
// with the part that it was (counterparts.hpp), which fails if any now means something else. Whatever saves and
// translations would no longer find shows in those pairs, so it is mended from them (kept_ids.hpp,
// kept_translations.hpp) and not from a list of cases. Last, `compat` and the story's own tests judge the result.
#pragma once

#include "edit/story_change.hpp"

namespace plotc {

inline constexpr std::string_view help_for_lost_saves =
    "if no player has a save yet, run this in a terminal with `--break-saves`";

struct Renaming {
    Symbol symbol;
    std::string old_name;
    std::string new_name;
};

struct Relocation {
    NodeId node{};
    Span cut;         ///< What leaves its file.
    Slice text;       ///< The part of that which goes to the end of the other. Edits within it go along.
    FileId to{};      ///< For a new file, the next id that is free.
    std::string path; ///< Absolute.
};

struct Proposal {
    std::string refusal; ///< How a Failure starts, as in "`a` cannot be renamed to `b`".
    SaveLosses losses = SaveLosses::AreRefused;
    std::optional<Renaming> renaming;
    std::optional<Relocation> relocation;
    Edits edits;
    std::vector<FileRename> renames;
    std::vector<Note> notes;

    [[noreturn]] void refuse(const std::string& reason, std::string help) const;
};

struct Trial {
    StoryChange change;
    Compilation after; ///< Its files have the ids that they had.
};

Trial try_proposal(const Compilation& before, const Proposal& proposal);
/// Throws a Failure if the story would have an error that it does not have now.
void refuse_new_errors(const Compilation& before, const Compilation& after, const Proposal& proposal);

/// Throws a Failure that tells a writer why not.
StoryChange prove_proposal(const Compilation& before, Proposal proposal);

/// The errors that keep the story from being played, which those in tests and translations do not.
std::vector<const Finding*> errors_in_scripts(const Compilation& compilation);

/// Throws a Failure unless the project would take in a script at `path`.
void require_in_project(const Compilation& compilation, const std::string& path, const Proposal& proposal);

/// "story/inn.dlg:12", as the writer knows the place.
std::string spell_place(const Project& project, Span span);

/// Where `word` stands in `part`, other than as a piece of a longer name.
std::vector<Slice> find_word(const SourceFile& file, Slice part, std::string_view word);

/// The first that the file has, or else LF.
std::string_view line_end_of(const SourceFile& file);

} // namespace plotc
