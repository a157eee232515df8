// From answers to what a report says.
#pragma once

#include "verify/inquiry.hpp"

namespace plotc::verify {

/// `diagnostics` holds the findings of `check`, which may explain why something is not reached.
Verdict conclude(const Sources& sources, const Inquiry& inquiry, Diagnostics& diagnostics);

/// `dead_guards` have been reported already.
void report_never_shown(const Inquiry& inquiry, const std::vector<StepId>& dead_guards, Diagnostics& diagnostics);

Assumptions list_assumptions(const Inquiry& inquiry);

/// The nodes that no playthrough enters, though a script hands the game a link to each, or its title.
std::set<NodeId> find_unstarted_links(const Inquiry& inquiry);

/// What has kept the search from deciding, and what to do about it.
std::string help_for_undecided(const Inquiry& inquiry);
/// `whose` stands before the first question, as in "for old saves ".
Diagnostic undecided(const Inquiry& inquiry, std::string_view whose);
Diagnostic too_large(const Story& story, const TooLarge& cause);

inline constexpr std::string_view help_for_doubtful_trap =
    "list the commands that can end a conversation in `ends_dialogue` under `[game]` in plotc.toml, or write "
    "`ends_dialogue = []` if none can";

struct Mishap {
    Goal goal;
    Witness witness;
    std::string fault; ///< The runtime's message.
};
/// The faults and empty menus that have been met.
std::vector<Mishap> list_mishaps(const Inquiry& inquiry);

Span guard_span(const Story& story, StepId step);
/// "`a`", or "one of `a` and `b`".
std::string either_command(const Bundle& bundle, const std::set<StepId>& commands);

} // namespace plotc::verify
