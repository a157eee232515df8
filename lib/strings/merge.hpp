// Brings a file of translations up to date with the story. No translation or remark is ever dropped.
#pragma once

#include "strings/catalog_file.hpp"

namespace plotc {

/// An entry for each string, in their order, and then the obsolete ones. It points into `strings`.
std::vector<MergedEntry> merge_entries(std::span<const ExportedString> strings, std::span<const CatalogEntry> old);

} // namespace plotc
