#pragma once

#include "driver/compile.hpp"
#include "edit/edits.hpp"

namespace plotc {

struct FixedFile {
    FileId file{};
    std::string text;
    std::size_t lines_changed = 0;
};

/// Whether a verb may rewrite this file: a script on disk, not an asset, that lies under the paths.
bool is_rewritable(const Project& project, FileId file);

/// The files that the safe fixes change. Fixing them again changes nothing.
std::vector<FixedFile> find_fixes(const Project& project);

} // namespace plotc
