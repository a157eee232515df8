// The states of an animator controller, in the layout of Unity 4 or of Unity 5 and later.
//
// Only what a layer leads to counts: a controller also holds the states that were deleted from it.
#pragma once

#include "plotc/bundle.hpp"
#include "unity_assets/guid_index.hpp"

namespace plotc::unity {

struct Controller {
    std::vector<AnimatorState> states; ///< Parents first. None if there is damage.
    std::vector<std::string> remarks;  ///< What is left out, and why.
    std::optional<Damage> damage;
};

Controller read_controller(const SourceFile& source, GuidIndex& others);

} // namespace plotc::unity
