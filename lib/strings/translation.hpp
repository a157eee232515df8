// One translation: checked against its source, and made into a pattern.
#pragma once

#include "strings/catalog.hpp"
#include "strings/inventory.hpp"

namespace plotc {

struct CompiledTranslation {
    TextId text{};
    std::string pattern;
    std::vector<VariableId> extra; ///< The variables that only the translation chooses by.
};

/// Nothing if it has an error. `used` gains the variables that it chooses by even then.
std::optional<CompiledTranslation> compile_translation(const Story& story, const PlayerString& source,
                                                       const CatalogEntry& entry, std::string_view locale,
                                                       std::vector<VariableId>& used, Diagnostics& diagnostics);

} // namespace plotc
