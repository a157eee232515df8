// Yarn Spinner's own files of translations, held to the lines of the scripts.
#pragma once

#include "yarn/script.hpp"

namespace plotc {

struct StringTable {
    std::string locale;
    FileId file{};
    bool has_all_scripts = true; ///< If plotc.toml excludes one, a row that has no line may be that script's.
};

/// The scripts must have no errors. All that it reports are warnings.
void check_string_tables(const Sources& sources, std::span<const yarn::Script> scripts,
                         std::span<const StringTable> tables, Diagnostics& diagnostics);

} // namespace plotc
