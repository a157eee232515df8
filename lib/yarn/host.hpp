// What is known of the game that plays a story with Yarn Spinner. It never changes a bundle that is written.
#pragma once

#include "yarn/definitions.hpp"

namespace plotc::yarn {

/// The first two numbers, as in 3.2.
using SpinnerVersion = std::pair<int, int>;

struct Host {
    /// The commands and functions of its C#, and of Unity's generated list. One name may have several.
    Definitions defined;
    /// Whether a name that `defined` lacks is certainly not the game's.
    bool knows_all_commands = false;
    bool knows_all_functions = false;
    std::vector<std::string> started_nodes;
    std::vector<std::string> set_variables; ///< Without their `$`.
    std::vector<std::string> set_prefixes;  ///< How the names start that it completes in play.
    std::optional<SpinnerVersion> version;  ///< If its Unity project says.
    int project_version = 0;                ///< The `projectFileVersion`; 0 if there is no project.
    bool is_checked = false;                ///< Whether to report where the story and this game disagree.

    /// Yarn 1 is another language, so what plotc would say of its scripts is mostly wrong.
    bool has_yarn_1() const { return version && version->first == 1; }
};

} // namespace plotc::yarn
