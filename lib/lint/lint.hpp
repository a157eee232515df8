// The rules that look at the whole Story, one file each. Those about a single name or type are sema's.
#pragma once

#include "flow/flow_graph.hpp"

namespace plotc {

struct LintInput {
    const Sources& sources;
    const Story& story;
    std::optional<Alternation> alternation; ///< The project's, if it has set one.

    std::string_view view(Span span) const { return sources[span.file].view(span.slice()); }
};

struct LintContext : LintInput {
    const FlowGraph& flow;
    const NameSet& in_suspicious_text;

    /// Whether a line that has its own diagnostic may have been meant to use `name`.
    bool may_be_meant(std::string_view name) const {
        return story.names.maybe_used.contains(name) || in_suspicious_text.contains(name);
    }
};

void lint(const LintInput& input, Diagnostics& diagnostics);

void check_suspicious_text(const LintInput& input, Diagnostics& diagnostics);
void check_emptiness(const LintInput& input, Diagnostics& diagnostics);
void check_unreachable_nodes(const LintContext& context, Diagnostics& diagnostics);
void check_unreachable_code(const LintContext& context, Diagnostics& diagnostics);
void check_loops(const LintContext& context, Diagnostics& diagnostics);
void check_alternation(const LintContext& context, Diagnostics& diagnostics);
void check_actors(const LintContext& context, Diagnostics& diagnostics);
void check_overlapping_moves(const LintContext& context, Diagnostics& diagnostics);
void check_unused_declarations(const LintContext& context, Diagnostics& diagnostics);

} // namespace plotc
