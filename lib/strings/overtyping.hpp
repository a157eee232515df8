// Translations that were typed over their sources, which an export would write afresh.
#pragma once

#include "strings/catalog.hpp"
#include "strings/inventory.hpp"

namespace plotc {

/// A writer's edits also leave sources that differ from the story's, but in the story's own letters and words.
std::optional<CatalogDamage> find_overtyping(const Inventory& inventory, const Catalog& catalog);

} // namespace plotc
