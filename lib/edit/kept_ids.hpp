// A derived id hashes a statement's graph, node, speaker and words, so a rename or a move changes it.
//
// The `#was:` of a node or a graph tells saves and translations of the old id. It is written down as `#id:` only where
// that is not enough, so that a rename touches few lines.
#pragma once

#include "edit/counterparts.hpp"

#include <set>

namespace plotc {

/// Adds an `#id:` where `seen()`, an override or a test spells a derived id that would be gone. This comes first, since
/// without those tags the changed story does not compile.
void keep_spelt_ids(const Compilation& before, Proposal& proposal);

/// The ids that recordings are named after, if plotc.toml says that there are any.
std::set<std::string> recorded_ids(const Compilation& compilation);

/// Adds the tags that `pairs` show to be needed, and gives whether there were any.
bool keep_ids(const Compilation& before, const Counterparts& pairs, const std::set<std::string>& recorded,
              Proposal& proposal);

} // namespace plotc
