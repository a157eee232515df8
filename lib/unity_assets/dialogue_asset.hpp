// A dialogue asset: a ScriptableObject that lists nodes, each with a text, a speaker and children.
//
// There is no second compiler for these. An asset is read into this model, written out as a script
// (dialogue_script.hpp), and that script is compiled like any other or saved by `plotc import`.
#pragma once

#include "unity_assets/unity_yaml.hpp"

#include <map>

namespace plotc::unity {

enum class Role : std::uint8_t { Nodes, Id, Text, Children, Speaker, SpeakerName, Position, Condition, Enter, Exit };

/// The key of each role under `[unity]` in plotc.toml.
inline const std::vector<std::string> role_keys{"nodes",        "id",       "text",      "children", "speaker",
                                                "speaker_name", "position", "condition", "on_enter", "on_exit"};

/// What plotc.toml says outright.
struct FieldSettings {
    std::map<Role, std::string> names;      ///< An empty name: there is no such field.
    std::vector<std::string> player_values; ///< Of the speaker field.
    bool starts_at_parentless = false;      ///< The game starts at the first node with no parent whose condition holds.
};

/// An action, or a test in a condition.
struct Call {
    std::string name;
    std::vector<std::string> arguments;
    bool is_negated = false;
};

struct Child {
    std::string id;
    Slice slice;
    std::optional<std::size_t> node; ///< Nothing if the link dangles.
};

struct AssetNode {
    std::string id;
    Slice slice; ///< Of its id.
    std::string text;
    Slice text_slice;
    std::string speaker; ///< Empty where it is not known.
    bool is_player = false;
    std::vector<Child> children;
    std::string position;                     ///< `x,y`, or empty.
    std::vector<std::vector<Call>> condition; ///< One test of each group must hold.
    std::vector<Call> on_enter;
    std::vector<Call> on_exit;
};

/// Something that the writer should know, and what to do about it.
struct Doubt {
    Slice slice;
    std::string message;
    std::string help;
};

struct DialogueAsset {
    Slice list_slice;
    std::vector<AssetNode> nodes;
    std::vector<AssetNode> unlisted; ///< In the file but not in its list, so that the game never sees them.
    std::optional<Doubt> speaker_doubt;
    std::vector<std::string> lost_fields;
    /// The nodes that the game tries in turn, to start at the first whose condition holds. If there are none, it starts
    /// at the first node of the list, whatever its condition.
    std::vector<std::size_t> tried_roots;

    /// In the order of the list.
    std::vector<std::size_t> parentless_nodes() const;
};

struct AssetReading {
    enum class Is : std::uint8_t {
        Dialogue,
        Likely, ///< It can be read as one, but so could a skill tree: it counts only when it is named.
        Other,
        Opaque, ///< Binary, or a pointer.
    };
    Is is = Is::Other;
    std::optional<Damage> damage; ///< If there is any, `asset` is empty.
    std::string refusal;          ///< Why it is `Other`.
    DialogueAsset asset;
};

AssetReading read_dialogue_asset(const SourceFile& source, const FieldSettings& settings);

/// Advice for an asset whose fields were not recognised.
inline constexpr const char* name_fields_help =
    "if it is one, name its `nodes`, `text` and `children` fields under `[unity]` in plotc.toml";

} // namespace plotc::unity
