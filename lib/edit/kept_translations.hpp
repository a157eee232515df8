// Translations name placeholders, variables and enum cases, and some are filed under ids that no tag can keep.
//
// Only those words are changed in a translator's file, each where it stands, so its layout and remarks stay.
#pragma once

#include "edit/counterparts.hpp"

namespace plotc {

/// Adds the edits that the files under `[locales]` need, and gives whether there were any.
bool keep_translations(const Compilation& before, const Compilation& after, const Counterparts& pairs,
                       Proposal& proposal);

/// Throws the proposal's Failure if players would lose a translation that they get now.
void require_translations(const Compilation& before, const Compilation& after, const Counterparts& pairs,
                          Proposal& proposal);

} // namespace plotc
