// What must hold for any bytes at all. libFuzzer and the seeded mutation test both call these; a broken promise throws.
#pragma once

#include <string_view>

namespace plotc::fuzz {

/// As a .dlg and as a .plot: it compiles without a crash, reports print safely, and a story with no errors plays, goes
/// through both bundle formats unchanged, and formats to a fixed point with the same bundle.
void try_script(std::string_view bytes);

/// With its checksum put right, so that the loader's other checks are reached: it is refused, or plays and dumps.
void try_bundle(std::string_view bytes);

} // namespace plotc::fuzz
