// `play --load` and `play --save`.
#pragma once

#include "plotc/player.hpp"
#include "verb.hpp"

namespace plotc::cli {

struct SaveFiles {
    std::optional<std::string> load;
    std::optional<std::string> save;

    /// Loads, and warns of what is lost. The saved run is left under way only if `resumes`. Throws Failure, also for a
    /// `save` that could not be written later, so that nobody plays for an hour to find out.
    void begin(Player& player, bool resumes) const;
    /// Saves, unless the story went wrong. Throws Failure.
    void end(const Player& player, Status status) const;
};

} // namespace plotc::cli
