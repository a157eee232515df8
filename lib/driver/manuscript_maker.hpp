// From a compiled story, which may have errors, to what `plotc script` writes.
#pragma once

#include "draw/manuscript.hpp"
#include "driver/compile.hpp"

namespace plotc {

/// The nodes of the files that were named, in `locale`. A link to any other node only names it.
Manuscript make_manuscript(const Compilation& compilation, std::string title, LocaleId locale);

} // namespace plotc
