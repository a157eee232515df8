// Answers what can and cannot happen in a story.
//
// That something can happen is shown only by making it happen on the real runtime. That it cannot is shown by one of
// two searches: forwards through every state (survey.hpp), which suits a small story however odd its arithmetic, or
// backwards from the question (backtrack.hpp), which looks only at what the question depends on and so suits a large
// one. Random play (wander.cpp) first settles the easy questions. The searches take turns with growing allowances, so
// that one hard question cannot starve the rest.
#pragma once

#include "sema/story.hpp"
#include "verify/witness.hpp"

#include <chrono>
#include <map>

namespace plotc::verify {

struct Progress {
    std::uint64_t states = 0;
    std::size_t open_questions = 0;
};

struct Goal;

struct Settings {
    std::uint64_t max_states = 20'000'000;
    std::chrono::duration<double> timeout{60};
    std::optional<Link> reach;
    std::function<void(const Progress&)> on_progress; ///< Called about once a second.
    std::function<bool(Goal)> asks;                   ///< If set, only these are decided, besides the traps.
    /// Tests turn these off, so that small stories put the other searches to work too.
    bool surveys = true;
    bool wanders = true;
    bool counts_first = false; ///< And this on, for the same reason.
};

struct Share {
    std::size_t reached = 0;
    std::size_t total = 0;
};

struct Ending {
    NodeId node{};
    bool is_reached = false;
};

/// Something that no script or setting says, and that the verdict takes for granted.
enum class Assumption : std::uint8_t {
    InferredEntries,
    RepeatedEntries,
    FirstStarts,
    UnstartedLinks,
    ScriptVariables,
    GameVariables,
    UnstatedValues,
    CommandsGoOn,
    LastScreens,
    GameTitles,
    AnySaliency,
    NoOverflow,
    UnknownNames,
};
/// Those that were used, each with the names that it was used for.
using Assumptions = std::map<Assumption, std::vector<std::string>>;

struct Verdict {
    struct Proof {
        Rule rule{};
        Span span;
        Witness witness;
    };

    bool is_complete = false;
    std::uint64_t states = 0;
    Share lines;
    Share options;
    std::vector<Ending> endings;   ///< The nodes in which a run could end if no guard stood in the way.
    std::vector<StepId> unreached; ///< The lines and options that no playthrough was found to reach.
    Assumptions assumptions;
    std::vector<Proof> proofs;  ///< One for each diagnostic that has a witness.
    std::optional<Witness> way; ///< To `Settings::reach`.
    bool is_way_decided = false;
};

/// The story must have no errors.
Verdict verify_story(const Sources& sources, const Story& story, const Settings& settings, Diagnostics& diagnostics);

} // namespace plotc::verify
