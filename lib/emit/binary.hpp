// From a Bundle to the bytes of a file, in the binary format here and as JSON in json.hpp. docs/bundle.md describes
// both.
//
// The same story always gives the same bytes, in the oldest format that can hold it. The binary loader is in the
// runtime, since games need it; JSON is for tools, and so is read back in this folder.
#pragma once

#include "plotc/bundle.hpp"

namespace plotc {

/// The bytes of a `.plotb` file, which load_bundle() reads back. Throws BundleError if they would pass 4 GiB.
std::string write_binary(const Bundle& bundle);

} // namespace plotc
