// Tells the few .asset files that may be dialogues from a game's lighting, terrain, meshes and fonts.
#pragma once

#include "system/file_system.hpp"
#include "unity_assets/dialogue_asset.hpp"

namespace plotc::unity {

/// True also if it cannot be told, so that the reader of dialogues can say why. `root` is that of its Unity project,
/// or empty.
bool may_be_dialogue(const FileSystem& files, const std::string& path, const std::string& root,
                     const FieldSettings& settings);

} // namespace plotc::unity
