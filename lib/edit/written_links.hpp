// The ways in which a link can be written: `node`, `graph` and `graph.node`.
#pragma once

#include "driver/compile.hpp"

namespace plotc {

/// Whether a dot stands straight before the name, as for the node in `inn.cellar`.
inline bool follows_dot(const Compilation& compilation, const Reference& use) {
    return compilation.project.sources[use.span.file].view({0, use.span.begin}).ends_with('.');
}

/// Whether one stands straight after it.
inline bool precedes_dot(const Compilation& compilation, const Reference& use) {
    return std::string_view(compilation.project.sources[use.span.file].text).substr(use.span.end).starts_with('.');
}

/// Whether it names a node of a .dlg or a .plot without its graph.
inline bool is_bare_node(const Compilation& compilation, const Reference& use) {
    return use.is == Symbol::Is::Node && use.role != NameRole::Declares && !follows_dot(compilation, use) &&
           !compilation.story.bundle.is_in_yarn(NodeId{use.index});
}

} // namespace plotc
