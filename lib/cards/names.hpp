// What a story declares, as `Names` in lib/web/src/protocol/story.ts.
#pragma once

#include "cards/places.hpp"
#include "edit/rows.hpp"

namespace plotc::cards {

JsonWriter& write_piece(JsonWriter& json, const rows::Piece& piece);
JsonWriter& write_words(JsonWriter& json, const rows::Words& words);
JsonWriter& write_type(JsonWriter& json, const Story& story, const Type& type, ActorEffect effect = ActorEffect::Uses);
JsonWriter& write_node_parameters(JsonWriter& json, const rows::ScriptCards& cards, const rows::ScriptCard& card);

/// These members decide how rows are read: `speakers`, `variables`, `commands` and `types`.
void write_vocabulary(JsonWriter& json, const rows::ScriptCards& cards);
/// These do not: `actors` and `templates`.
void write_actors(JsonWriter& json, const rows::ScriptCards& cards);
void write_templates(JsonWriter& json, Places& places);

} // namespace plotc::cards
