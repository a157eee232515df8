// What `check` says of an asset that is read where it is.
//
// Faults of the tree itself are found in the asset, node by node: its script has fewer nodes, under names that nobody
// chose. What needs the flow of the whole story is found in the script, and then moved and reworded.
#pragma once

#include "unity_assets/dialogue_asset.hpp"

namespace plotc::unity {

void check_asset(FileId file, const DialogueAsset& asset, Diagnostics& diagnostics);

/// Rewords a diagnostic of an asset's script for someone who sees only the asset. False if it should not be shown.
bool reword_for_asset(Diagnostic& diagnostic);

} // namespace plotc::unity
