// The states of an animator controller, in the layout of Unity 4 or of Unity 5 and later.
//
// Only what a layer leads to counts: a controller also holds the states that were deleted from it.
#pragma once

#include "plotc/bundle.hpp"
#include "unity_assets/guid_index.hpp"

namespace plotc::unity {

struct ControllerLayer {
    std::string name;
    std::size_t first_state = 0; ///< Its states are those from here to `end_state`.
    std::size_t end_state = 0;
    bool is_whole = true; ///< False if it is synced, or some of its states are in a file that was not found.
    std::vector<std::int32_t> states_with_unnamed_clips; ///< By their hashes.
};

struct Controller {
    std::vector<AnimatorState> states; ///< Parents first. None if there is damage.
    std::vector<std::string> remarks;  ///< What is left out, and why.
    std::optional<Damage> damage;
    std::vector<ControllerLayer> layers;
};

Controller read_controller(const SourceFile& source, GuidIndex& others);

} // namespace plotc::unity
