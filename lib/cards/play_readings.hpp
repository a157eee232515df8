// The variables of a playthrough, as the play pane lists them.
#pragma once

#include "driver/test_recorder.hpp"
#include "sema/story.hpp"

namespace plotc::cards {

/// An array of `Reading`s. `where` says whose parameters, locals and params are among them. It changes nothing in
/// `take`.
void write_readings(JsonWriter& json, const Story& story, const Take& take, const std::optional<Frame>& where);

} // namespace plotc::cards
