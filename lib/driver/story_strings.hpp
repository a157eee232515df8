// What the files for translators and for actors are both made from.
#pragma once

#include "driver/compile.hpp"
#include "strings/catalog_file.hpp"
#include "strings/inventory.hpp"

namespace plotc {

/// A story with no errors.
struct StoryStrings {
    const Compilation& compilation;
    Inventory inventory;
    std::vector<ExportedString> exported; ///< One for each of the inventory's.
};

StoryStrings gather_strings(const Compilation& compilation);

/// "Mara: Hello", or only the words for narration.
std::string as_cue(std::string_view speaker, std::string_view words);

} // namespace plotc
