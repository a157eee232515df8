// In Yarn Spinner's own tables a speaker's name is a part of each line, so a new name would make all their rows stale.
#pragma once

#include "edit/proposal.hpp"

namespace plotc {

/// Gives the new name and the new lock to each row that is up to date and spells the name as the script did. The others
/// need a translator, and get a note. Gives whether there were any edits. The scripts must have no errors.
bool keep_string_tables(const Compilation& before, const Compilation& after, Proposal& proposal);

} // namespace plotc
