// Decides what a writer says must be true of every playthrough, by verify's searches and under its assumptions.
#pragma once

#include "verify/verify.hpp"

namespace plotc::verify {

struct Claim {
    enum class Is : std::uint8_t {
        CanReach,
        NeverReach,
        /// Whatever has happened, there is still a way to `place`, until it has been reached.
        CanAlwaysReach,
        /// `condition` holds as each line is shown, as each menu waits, and once each run has ended.
        Always,
    };

    Is is{};
    Link place; ///< A node in one instance. It is reached once flow is in it.
    /// Code of the story's bundle that gives one bool, and runs in no instance. A `seen()` in it must be of a step that
    /// is `watched`.
    CodeId condition = none<CodeId>;
};

struct Ruling {
    enum class Is : std::uint8_t { Undecided, Proved, Refuted };

    Is is = Is::Undecided;
    /// A way to the place, if CanReach is proved or NeverReach refuted. A playthrough after which there is no way there
    /// any more, if CanAlwaysReach is refuted, unless there never was one. For Always, one that ends at the line, the
    /// menu or the end where it does not hold.
    std::optional<Witness> witness;
    /// For Always: each thing that the condition reads, with its value there, as in "gold = 600".
    std::vector<std::string> values;
    std::string fault; ///< For Always: the runtime's message, if the condition cannot be worked out there.
    std::string help;  ///< If it is undecided: why, and what would help, as the help of a diagnostic.
};

struct Rulings {
    std::vector<Ruling> of; ///< One for each claim, in their order.
    Assumptions assumptions;
    std::uint64_t states = 0;
};

/// The story must have no errors. The limits of `settings` are for all the claims together; its `reach` and `asks` are
/// not used.
Rulings decide_claims(const Story& story, std::span<const Claim> claims, const Settings& settings);

} // namespace plotc::verify
