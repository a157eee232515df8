// What a game meets when it saves and loads through Player. docs/saves.md describes the format.
#pragma once

#include "plotc/interpreter.hpp"

namespace plotc {

/// Someone whom the run has brought on or moved.
struct Actor {
    std::string name;        ///< Empty for the main character, whom scripts call -1.
    bool is_created = false; ///< Scripts number these from 0, in order. The game has the others on stage already.
    bool is_removed = false;
    std::string model;
    std::optional<Vec3> position; ///< Where its last move ends.
    std::optional<Vec3> rotation;
};

/// Something in a save that the bundle has no room for.
struct Loss {
    enum class Of : std::uint8_t { Variable, Instance, Override, Visits, Once, Seen, Place };

    Of what{};
    std::string name; ///< As the save has it.
    std::string message;
};

struct Loaded {
    std::vector<Loss> losses;
    /// If the place was lost, no run is under way. This is then the top of the run's outermost node, if that is left.
    std::optional<Link> restart;
};

/// Text that is not a save, or is one in a newer format.
struct SaveError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace plotc
