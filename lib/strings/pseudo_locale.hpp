// The locale `pseudo`, which shows where a layout is too tight, and which words on screen are not from the story.
#pragma once

#include "plotc/bundle.hpp"

namespace plotc {

/// Adds the locale `pseudo`, unless the bundle has it.
void add_pseudo_locale(Bundle& bundle);

} // namespace plotc
