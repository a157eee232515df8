// The lints: the rules that look at the whole Story. Those about a single name or type are checked by sema.
//
// A lint is one file, which holds its text, its examples and its check, and one line in base/rule_list.inc. Rules that
// come out of one analysis, such as the two about loops, share a file. A check only reads the story, so they all run at
// once.
#pragma once

#include "flow/flow_graph.hpp"
#include "lint/catalogue.hpp"

namespace plotc {

struct LintInput {
    const Sources& sources;
    const Story& story;
    std::optional<Alternation> alternation; ///< The project's, if it has set one.
    bool checks_turns = true;               ///< The rule speaker-alternation is not turned off.

    std::string_view view(Span span) const { return sources[span.file].view(span.slice()); }
};

struct LintContext : LintInput {
    const FlowGraph& flow;
    const NameSet& in_suspicious_text;
    std::vector<Span> suspicious_text; ///< In order.

    /// Whether a line that has its own diagnostic may have been meant to use `name`.
    bool may_be_meant(std::string_view name) const {
        return story.names.maybe_used.contains(name) || in_suspicious_text.contains(name);
    }
};

void lint(const LintInput& input, Diagnostics& diagnostics);

} // namespace plotc
