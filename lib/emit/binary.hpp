#pragma once

#include "plotc/bundle.hpp"

namespace plotc {

/// The bytes of a `.plotb` file, which load_bundle() reads back. Throws BundleError if they would pass 4 GiB.
std::string write_binary(const Bundle& bundle);

} // namespace plotc
