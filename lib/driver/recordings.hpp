// Which lines are voiced, and whether their recordings are where `[voice]` in plotc.toml puts them.
#pragma once

#include "driver/compile.hpp"
#include "strings/inventory.hpp"

namespace plotc {

/// The language of the scripts: as plotc.toml states it, or else `en`.
std::string script_locale(const Config& config);

/// Where in the inventory they are. A line or option is voiced if it has a speaker, unless a `#voice` or `#novoice` on
/// it, on its node or on its speaker's declaration says otherwise; the first of these that has one decides.
std::vector<std::size_t> voiced_lines(const Compilation& compilation, const Inventory& inventory);

/// Relative to plotc.toml. `suffix` is that of a SpokenWording.
std::string recording_path(std::string_view pattern, std::string_view locale, const PlayerString& line,
                           std::string_view suffix = "");

/// Reports missing and orphaned recordings, and voiced lines that vary. Without a pattern it does nothing. The story
/// must have no errors, and its bundle should hold its locales. Gives the folders that it searched.
std::vector<std::string> check_recordings(const Compilation& compilation, const Inventory& inventory,
                                          Diagnostics& diagnostics);

} // namespace plotc
