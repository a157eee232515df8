// The prompt at a menu of `plotc play`, which takes an option's number or a command for debugging.
#pragma once

#include "driver/inspector.hpp"

namespace plotc::cli {

enum class AfterPrompt : std::uint8_t { PlayOn, Stop };

/// Asks until the story can go on, or the person is done. `menu` is the one that waits, and has been shown.
AfterPrompt ask_at_menu(const Bundle& bundle, Rehearsal& rehearsal, const Inspector& inspector, Menu menu);

} // namespace plotc::cli
