// Whether a save made with an earlier bundle can lead to a trap or a fault that no new game can.
#pragma once

#include "verify/verify.hpp"

namespace plotc::verify {

struct SaveVerdict {
    struct Stranding {
        Diagnostic diagnostic;
        std::string name; ///< Of the node or statement, in a way that outlasts other edits.
        /// It starts from a save, and says how the old story comes to that.
        Witness witness;
    };

    std::vector<Stranding> strandings;
    /// Set unless it is proved that there are no others.
    std::optional<Diagnostic> doubt;

    /// A trap that one of the game's commands may end is as undecided as a search that was cut short.
    bool is_complete() const {
        const auto is_doubtful = [](const Stranding& one) { return one.diagnostic.rule == Rule::Inconclusive; };
        return !doubt && std::ranges::none_of(strandings, is_doubtful);
    }
};

/// The story must have no errors.
SaveVerdict verify_old_saves(const Bundle& old, const Story& now, const Settings& settings);

} // namespace plotc::verify
