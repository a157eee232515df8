// What a changed story would do to saves made with an earlier bundle.
//
// Everything that such a save could hold is looked up with the runtime's own SaveFinder, and what it does not find is
// reported. The advice needs a guess at what took the lost thing's place: something of the same kind that the old
// bundle does not account for. A guess is only ever help, never a fix. A lost graph or node stands for all it held.
#pragma once

#include "runtime/finder.hpp"
#include "sema/story.hpp"

#include <map>
#include <unordered_map>

namespace plotc {

void check_compat(const Bundle& old, const Story& now, const Sources& sources, Diagnostics& diagnostics);

/// What the parts of the check share.
struct Comparison {
    const Bundle& old;
    const Story& story;
    const Bundle& now;
    SaveFinder finder;
    Diagnostics& diagnostics;
    Span anywhere; ///< For what has left no trace.
    /// By the old bundle's ids; `none` for what is gone.
    Table<GraphId, GraphId> graphs;
    Table<NodeId, NodeId> nodes;

    Diagnostic& report(Rule rule, Span span, std::string message) {
        return plotc::report(diagnostics, rule, span.exists() ? span : anywhere, std::move(message));
    }
};

/// Variables, enum cases and what the scene can override.
void compare_values(Comparison& comparison);
/// Lines, options, commands, menus and onces.
void compare_steps(Comparison& comparison);

} // namespace plotc
