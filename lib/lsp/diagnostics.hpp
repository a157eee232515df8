// Findings as an editor is told of them.
#pragma once

#include "lsp/places.hpp"

namespace plotc::lsp {

struct Report {
    struct File {
        std::string diagnostics = "[]"; ///< As JSON.
        std::optional<std::int64_t> version;

        bool operator==(const File&) const = default;
    };

    std::map<std::string, File> files; ///< By URI: those that have findings, and the open ones that are checked.
    std::set<Rule> rules;
    std::int64_t errors = 0;
    std::int64_t warnings = 0;
};

Report report_on(const Editor& editor, const Snapshot& snapshot);

/// The part of its span that `plotc check` marks.
Span marked_span(const Finding& finding);
/// Whether the editor wants to be told of it.
bool is_wanted(const Editor& editor, const Sources& sources, const Finding& finding);
void write_diagnostic(JsonWriter& json, const Editor& editor, Places& places, const Finding& finding);

} // namespace plotc::lsp
