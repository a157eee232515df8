// The stretches of a file that an editor can fold away.
#pragma once

#include "driver/compile.hpp"

namespace plotc::ide {

struct Fold {
    /// From a place on the line that stays in view to the end of the last line that is hidden, which is a later one.
    Slice slice;
    bool is_comment = false;
};

/// In order. No two start on one line, and two that share a line are one inside the other.
std::vector<Fold> folds_of(const Compilation& compilation, FileId file);

} // namespace plotc::ide
