#pragma once

#include "plotc/bundle.hpp"
#include "system/file_system.hpp"

namespace plotc {

/// Reads and validates a bundle of either kind; `-` is standard input. Throws Failure.
Bundle read_bundle(const FileSystem& files, const std::string& path);

} // namespace plotc
