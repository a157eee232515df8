// `plotc play --replay`.
#pragma once

#include "plotc/bundle.hpp"
#include "verb.hpp"

namespace plotc::cli {

/// Plays the witness in the file at `path`, or on standard input for `-`. Throws Failure.
Status replay_witness(const Bundle& bundle, const std::string& path, bool as_json);

} // namespace plotc::cli
