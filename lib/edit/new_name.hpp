// Whether a symbol can have a given name, as far as that shows without compiling.
#pragma once

#include "edit/proposal.hpp"

namespace plotc {

/// What a writer typed, in normal form and without quotes, a `$`, or the `inn.` that it shares with the old name.
std::string read_new_name(const Compilation& compilation, Symbol symbol, std::string_view typed);

/// Throws the proposal's Failure if the name cannot be spelt, is taken, or is one that saves know something else by.
void require_free_name(const Compilation& compilation, const Renaming& renaming, const Proposal& proposal);

/// The same for a node that is to be `name` in `graph`, which may be `none` for one that is yet to be made.
void require_free_node_name(const Compilation& compilation, NodeId node, GraphId graph, const std::string& name,
                            const Proposal& proposal);

/// Whether `npc` takes this name without quotes.
bool is_plain_speaker_name(std::string_view name);

} // namespace plotc
