// The disk, as every verb reads and writes it.
#pragma once

#include "driver/outputs.hpp"

namespace plotc::cli {

FileWriter& writer();
/// What is read through this is an input, which `writer` will let no output replace.
const FileSystem& files();

/// Writes all that was handed to `writer`, and warns of each hard link that this split.
Written commit_files();
/// For a verb with one output. Gives whether the file changed.
bool write_output(const std::string& path, std::string bytes, OutputKind kind);

} // namespace plotc::cli
