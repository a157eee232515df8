// Twins are statements of one node that say the same. Their derived ids differ only by their order, so adding,
// removing or moving one can hand its id to another. A save cannot show that, but the two versions of the node can.
#pragma once

#include "compat/comparison.hpp"

#include <unordered_map>

namespace plotc {

/// An old statement, or a menu of links, that a save would not find where its surroundings say it is.
struct Mixup {
    StepId taken = none<StepId>; ///< What a save finds, if anything.
    StepId heir = none<StepId>;  ///< What it seems to be now, if anything.
    bool is_tie = false;         ///< It can just as well be `taken` as `heir`.
};

/// By the old statement's last step.
using Mixups = std::unordered_map<StepId, Mixup>;

Mixups find_mixups(Comparison& comparison);

} // namespace plotc
