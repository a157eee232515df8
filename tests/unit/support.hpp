// Compiling and playing scripts that exist only in memory.
#pragma once

#include "driver/compile.hpp"

namespace plotc::test {

/// Names with their bytes. A name that ends in .plot is a cutscene.
using Files = std::vector<std::pair<std::string, std::string>>;

Project project_of(const Files& files);
Compilation compile_files(const Files& files);

/// Each finding as `line:rule`.
std::vector<std::string> findings_of(const Compilation& compilation);

/// The JSON events of running each entry in turn, with the dice and the choices drawn from `seed`.
std::string transcript_of(const Bundle& bundle, std::uint64_t seed, std::size_t most_events = 200);

/// PLOTC_RANDOM_STORIES if it is set, or else one of these.
int random_story_count(int usual, int when_sanitized);

} // namespace plotc::test
