// Seeded stories for property tests.
#pragma once

#include "support.hpp"

namespace plotc::test {

/// A story of several files that uses every construct which needs no file but scripts. It has no errors, though it may
/// have warnings, and no run of it faults. The files are UTF-8 with LF, in the order of their names, and one seed gives
/// the same bytes with every compiler.
Files random_story(std::uint64_t seed);

} // namespace plotc::test
