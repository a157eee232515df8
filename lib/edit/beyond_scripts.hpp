// What a new name means outside the scripts: for the game's code, for what players read, and for recordings.
#pragma once

#include "edit/proposal.hpp"

namespace plotc {

void note_what_game_must_change(const Compilation& compilation, const Renaming& renaming,
                                std::span<const Reference> uses, Proposal& proposal);

/// For a pattern under `[voice]` that holds `{speaker}`.
void rename_recordings(const Compilation& compilation, const Renaming& renaming, Proposal& proposal);

/// Unity keeps a file's identity in the .meta beside it, so that is renamed too.
void rename_file(const FileSystem& files, const std::string& from, const std::string& to, Proposal& proposal);

} // namespace plotc
