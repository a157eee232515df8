// Writes dialogue assets as scripts that play as they do.
//
// A node with one parent is nested under it. One that is shared, closes a loop or has no parent becomes a named node,
// and its condition is written on each link to it. A node runs its entry actions, its line, and its exit actions; then
// its player children are a menu, and if none of them is open one of the others is picked at random.
#pragma once

#include "unity_assets/shared_names.hpp"

namespace plotc::unity {

/// The script's text from `offset` on comes from this place in the asset.
struct Origin {
    std::uint32_t offset = 0;
    Slice slice;
};

struct Script {
    std::string stem; ///< Of the file that it would be saved as.
    std::string text;
    std::vector<Origin> origins;
    std::vector<std::string> remarks; ///< What the script does not carry over as it was.

    Slice slice_in_asset(std::uint32_t offset) const;
};

struct NamedAsset {
    std::string path; ///< Absolute.
    const DialogueAsset* asset = nullptr;
};

enum class ScriptUse : std::uint8_t {
    InPlace, ///< Compiled under the asset's name. Its first user declares what several need.
    Saved,   ///< What several need is declared apart, so that any of them can be deleted.
};

struct Conversion {
    std::vector<Script> scripts; ///< One for each asset.
    std::string shared_declarations;
};

/// `names` holds what the project's own scripts declare.
Conversion write_scripts(const std::vector<NamedAsset>& assets, SharedNames names, ScriptUse use);

} // namespace plotc::unity
