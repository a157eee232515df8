// Seeded stories for property tests.
#pragma once

#include "support.hpp"

namespace plotc::test {

enum class StoryKind : std::uint8_t {
    Plain,  ///< Only what the first release had.
    Varied, ///< With varying text, ordered groups, sets and parameters too.
    Faulty, ///< Varied, and some runs fault.
};

/// A story of several files that uses every construct which needs no file but scripts. It has no errors, though it may
/// have warnings, and no run of it faults unless it is Faulty. The files are UTF-8 with LF, in the order of their
/// names, and one seed gives the same bytes with every compiler.
Files random_story(std::uint64_t seed, StoryKind kind = StoryKind::Plain);

/// A story in Yarn that also uses what a .dlg declares. Some runs of it fault.
Files random_yarn_story(std::uint64_t seed);

/// The story that every runtime is held to for `seed`: of each kind in turn, and Yarn.
Files parity_story(std::uint64_t seed);

} // namespace plotc::test
