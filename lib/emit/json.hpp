// The JSON bundle: the same story as the binary one, with names where that has indexes. docs/bundle.md describes it.
#pragma once

#include "plotc/bundle.hpp"

namespace plotc {

/// `bundle` must be one that validate() accepts.
std::string write_json(const Bundle& bundle);

/// Reads and validates a JSON bundle. Throws BundleError.
Bundle read_json(std::string_view text);

/// Reads a bundle in either format, told apart by content. Throws BundleError.
Bundle load_any_bundle(std::string bytes);

} // namespace plotc
