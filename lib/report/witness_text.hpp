#pragma once

#include "verify/witness.hpp"

namespace plotc {

/// A playthrough's moves, numbered, with one that is repeated said once. Past `most` lines, the middle is left out.
std::string steps_as_text(const Bundle& bundle, const verify::Witness& witness, std::size_t most);

} // namespace plotc
