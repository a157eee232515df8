// The parts of Player that saves need: the cast, and the JSON in both directions.
#pragma once

#include "plotc/save.hpp"

namespace plotc {

class SaveFinder;

inline constexpr std::string_view save_format = "plotc-save";
/// The newest that this version reads. A save says 1 unless it holds a set, an argument or how far something has
/// varied.
inline constexpr int save_version = 2;

struct SavedGame {
    State state;
    std::vector<Actor> actors;
    std::uint64_t dice = 0;
    Loaded report;
};

/// Notes whom `command` brings on, takes off, moves or turns.
void follow_command(const Bundle& bundle, const Command& command, std::vector<Actor>& actors);

std::string write_save(const Bundle& bundle, const State& state, std::span<const Actor> actors, std::uint64_t dice);

/// Externs and drives that the save lacks stay as they are in `current`. Throws SaveError.
SavedGame read_save(const Bundle& bundle, const State& current, std::string_view json);
/// The same for whoever reads many saves, since a finder indexes the whole bundle.
SavedGame read_save(const Bundle& bundle, SaveFinder& finder, const State& current, std::string_view json);

} // namespace plotc
