// Entries are inferred from which graphs link to which, so a move can add one or take one away.
#pragma once

#include "edit/counterparts.hpp"

namespace plotc {

/// Adds `#entry` where that keeps the entries as they are, and gives whether it added any.
bool keep_entries(const Compilation& before, const Compilation& after, const Counterparts& pairs, Proposal& proposal);

/// Notes the differences that are left.
void note_entries(const Compilation& before, const Compilation& after, const Counterparts& pairs, Proposal& proposal);

} // namespace plotc
