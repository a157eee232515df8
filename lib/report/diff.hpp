#pragma once

#include "report/formats.hpp"
#include "syntax/edits.hpp"

namespace plotc {

/// The changes as a unified diff, which `git apply` takes unless the lines hold control characters.
std::string unified_diff(std::string_view path, std::span<const LineChange> lines, Paint paint);

} // namespace plotc
