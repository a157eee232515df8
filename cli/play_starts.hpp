// Where `plotc play` starts.
#pragma once

#include "driver/stand_in.hpp"

namespace plotc::cli {

/// Those of `--start`, or else the story's entry. Of several entries, a person who `can_be_asked` picks one, or none.
/// Throws Failure.
std::vector<RunStart> find_starts(const Bundle& bundle, std::span<const std::string> written, bool can_be_asked);

} // namespace plotc::cli
