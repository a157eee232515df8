// A change to a story, as the editor is asked to make it.
#pragma once

#include "edit/story_change.hpp"
#include "lsp/places.hpp"

namespace plotc::lsp {

JsonWriter& write_text_edits(JsonWriter& json, Places& places, std::span<const Edit> edits);

/// As JSON. Throws a Failure if the editor cannot make all of it, since half a change would break the story.
std::string workspace_edit(const Editor& editor, Places& places, const Sources& sources, const StoryChange& change);

} // namespace plotc::lsp
