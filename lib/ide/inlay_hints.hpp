// The names of parameters, for an editor to show before the arguments that they take.
#pragma once

#include "driver/compile.hpp"

namespace plotc::ide {

struct InlayHint {
    std::uint32_t offset = 0; ///< Where the argument starts.
    std::string parameter;    ///< Its name alone, with no colon.
};

/// Those in `range`, in order. An argument that is spelt like its parameter has none.
std::vector<InlayHint> inlay_hints_of(const Compilation& compilation, FileId file, Slice range);

} // namespace plotc::ide
