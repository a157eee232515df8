// The components of lib/unity that name places in a story, as scenes and prefabs have them. Nothing here knows the
// story: lib/driver holds them to it once it is compiled.
#pragma once

#include "game/scene_faults.hpp"

namespace plotc {

/// A file with this ending makes the Unity package compile the scripts of its folder.
inline constexpr std::string_view story_extension = ".plotstory";

/// One item of `_overrides`.
struct WrittenOverride {
    /// Which field holds the value. Scenes hold these numbers.
    enum class Holds : std::uint8_t { String, Int, Float, Bool, Enum, Unknown };

    std::string name; ///< As a Setting has it.
    Holds holds = Holds::String;
    std::string value;
    unity::Place name_place;
    unity::Place value_place;
};

/// A StoryOverrides, or a DialogueRunner that plays when its scene starts.
struct StoryComponent {
    SceneFaults::Holder holder;
    bool is_runner = false;
    bool is_partial = false;  ///< Its prefab cannot be read.
    std::string story_folder; ///< That of its .plotstory; empty if it has none.
    std::string link;
    unity::Place link_place;
    unity::Place own_place;
    std::string key; ///< Empty unless its scene gives it one.
    unity::Place key_place;
    std::vector<WrittenOverride> overrides;
};

extern const unity::ComponentKind story_overrides;
extern const unity::ComponentKind story_runner;

/// `paths` are all of the project's files.
std::vector<StoryComponent> read_story_components(const FileSystem& files, unity::Scenes& scenes,
                                                  const std::vector<std::string>& paths);

} // namespace plotc
