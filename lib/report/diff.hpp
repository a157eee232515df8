#pragma once

#include "base/edits.hpp"
#include "report/formats.hpp"

namespace plotc {

/// The changes as a unified diff, which `git apply` takes unless the lines hold control characters.
std::string unified_diff(const Sources& sources, const FileEdits& change, Paint paint);

} // namespace plotc
