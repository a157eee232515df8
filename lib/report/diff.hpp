#pragma once

#include "report/formats.hpp"

namespace plotc {

/// One line before and after formatting, with its line end. A side is empty if the line was added or removed.
struct LineChange {
    std::string_view before;
    std::string after;
};

/// The changes as a unified diff, which `git apply` takes unless the lines hold control characters.
std::string unified_diff(std::string_view path, std::span<const LineChange> lines, Paint paint);

} // namespace plotc
