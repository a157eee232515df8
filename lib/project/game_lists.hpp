// Where plotc.toml writes the names under `[game]`, for the tools that find and change names.
#pragma once

#include "sema/sema.hpp"

namespace plotc {

struct GameLists {
    std::vector<ListedEntry> sets;
    std::vector<ListedEntry> ends_dialogue;
    std::vector<ListedEntry> starts_once;
};

/// Passes over any mistake, which is for `parse_config` to report.
GameLists read_game_lists(FileId id, const SourceFile& file);

} // namespace plotc
