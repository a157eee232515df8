// Which field plays which role. plotc.toml comes first, then the spellings that are known, then the shape of the
// values: children are the list that holds other nodes' ids, and the text is the field that holds prose.
//
// Shape never decides the speaker. A 0 or 1 may be any setting, and teams disagree on which of them is the player.
#pragma once

#include "unity_assets/dialogue_asset.hpp"

namespace plotc::unity {

/// `m_isPlayer`, `_is_player` and `<IsPlayer>k__BackingField` are all `isplayer`.
std::string plain_field_name(std::string_view key);

/// Whether Unity writes this field into every object.
bool is_unity_field(std::string_view key);

struct NodeFields {
    std::map<Role, std::string> keys; ///< As the file spells them; a role that was not found is absent.
    /// The values of the speaker field that mean the player. None if it holds names.
    std::vector<std::string> player_values;
    std::string unexplained;            ///< A speaker field of numbers, where nothing says which is the player.
    bool is_text_certain = false;       ///< Its name says so, and not only its shape.
    std::vector<std::string> text_ties; ///< Fields that might equally be the text.
    std::vector<std::string> switches;  ///< Fields with no role that might be the speaker.

    bool has(Role role) const { return keys.contains(role); }
    /// An empty scalar if the node has no such field.
    const Yaml& of(const Yaml& node, Role role) const { return node[has(role) ? keys.at(role) : std::string()]; }
};

NodeFields recognise_fields(const std::vector<const Yaml*>& nodes, const FieldSettings& settings);

bool is_known_spelling(Role role, std::string_view key);
bool is_whole_number(std::string_view text);

} // namespace plotc::unity
