// The `#was:` tags that tell saves of a new name or a new home.
#pragma once

#include "edit/proposal.hpp"

namespace plotc {

/// The `==` line of a node of a .dlg file.
const NodeSyntax& header_of(const Compilation& compilation, NodeId node);

/// Adds the `#was:` that the proposal's renaming needs, if its kind has one, and takes off any that it makes idle.
void record_former_name(const Compilation& compilation, Proposal& proposal);

/// The same for a node that moves to the graph named `graph`.
void record_former_home(const Compilation& compilation, NodeId node, std::string_view graph, Proposal& proposal);

} // namespace plotc
