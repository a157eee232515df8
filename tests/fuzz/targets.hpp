// What must hold for any bytes at all. libFuzzer and the seeded mutation test both call these; a broken promise throws.
// Each gives whether the bytes were accepted, since most of its promises are only about those that are.
#pragma once

#include <string_view>

namespace plotc::fuzz {

/// As a .dlg and as a .plot: it compiles without a crash, reports print safely, and a story with no errors plays, goes
/// through both bundle formats unchanged, and formats to a fixed point with the same bundle.
bool try_script(std::string_view bytes);

/// As a .yarn: it compiles and draws without a crash, and a story with no errors plays, goes through both bundle
/// formats unchanged, can be tagged, and checks clean under its drafted commands.
bool try_yarn(std::string_view bytes);

/// With its checksum put right, so that the loader's other checks are reached: it is refused, or plays and dumps.
bool try_bundle(std::string_view bytes);

/// As a .po, a .xlf and a .csv: it is refused with a cause, or an export keeps every translation and a second changes
/// nothing.
bool try_catalog(std::string_view bytes);

/// As the C#, a scene and a prefab of a Unity project: it is checked without a crash, gives only warnings that print
/// safely, and changes no bundle. It counts as accepted if a command or a camera was found in it.
bool try_game(std::string_view bytes);

/// As a .playtest beside a .dlg and a .yarn: it changes no bundle that is only checked, its tests run without a crash,
/// and every report prints safely. It counts as accepted if a test was played.
bool try_playtest(std::string_view bytes);

} // namespace plotc::fuzz
