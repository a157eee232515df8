// Translations that went through the wrong encoding, and came out as valid Unicode all the same.
#pragma once

#include "strings/catalog.hpp"

#include <span>

namespace plotc {

/// One entry seldom proves anything, since `???` and `Ã©` can be meant, so this judges the translations together.
std::optional<CatalogDamage> find_garbling(std::span<const CatalogEntry> entries);

} // namespace plotc
