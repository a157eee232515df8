// One locale's file, matched with the story's strings.
#pragma once

#include "strings/translation.hpp"

namespace plotc {

enum class Standing : std::uint8_t { Missing, Stale, Faulty, Translated };

struct Translations {
    std::vector<Standing> standings;           ///< For each string of the inventory.
    std::vector<CompiledTranslation> compiled; ///< Those that are Translated, sorted by text.
    std::vector<ExtraValue> used;              ///< What any entry chooses by, those that are left out too.
};

/// Reports all but the missing ones, which depend on other locales. A stale translation is neither checked nor
/// compiled, so that nothing a writer does to a line can make an error in a translator's file.
Translations compile_translations(const Story& story, const Inventory& inventory, const Catalog& catalog,
                                  std::string_view locale, Diagnostics& diagnostics);

} // namespace plotc
