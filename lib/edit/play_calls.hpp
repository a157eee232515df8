#pragma once

#include "driver/compile.hpp"
#include "edit/layout.hpp"

namespace plotc {

/// Which `Play` each statement of each file is, for `format_script`.
Table<FileId, PlayCalls> play_calls_of(const Compilation& compilation);

} // namespace plotc
