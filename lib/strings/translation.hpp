// One translation: checked against its source, and made into a pattern.
#pragma once

#include "strings/catalog.hpp"
#include "strings/inventory.hpp"

#include <variant>

namespace plotc {

/// What only a translation chooses by: a variable, or a parameter of the line's node.
using ExtraValue = std::variant<VariableId, ParameterId>;

struct CompiledTranslation {
    TextId text{};
    std::string pattern;
    std::vector<ExtraValue> extra;
};

/// Nothing if it has an error. `used` gains what it chooses by even then.
std::optional<CompiledTranslation> compile_translation(const Story& story, const PlayerString& source,
                                                       const CatalogEntry& entry, std::string_view locale,
                                                       std::vector<ExtraValue>& used, Diagnostics& diagnostics);

} // namespace plotc
