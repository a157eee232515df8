// Holds the components in a game's scenes to the stories that they play.
//
// This is no part of `compile`, since a scene is mended in Unity: its errors must fail a check, but must not stop a
// writer from playing the story, proving it, or renaming the very param that the scene still has.
#pragma once

#include "driver/compile.hpp"

namespace plotc {

struct SceneReport {
    Sources sources; ///< What the findings point into.
    std::vector<Finding> findings;
    CheckedCount components;
    std::vector<std::string> details; ///< For the log with `-v`: why a component was not checked.
};

SceneReport check_scenes(std::span<const Compilation* const> compilations);

} // namespace plotc
