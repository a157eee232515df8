// `plotc play --replay`.
#pragma once

#include "plotc/bundle.hpp"
#include "verb.hpp"

namespace plotc::cli {

/// Plays the witness in the file at `path`, or on standard input for `-`, and adds it as a test to `record`. Throws
/// Failure.
Status replay_witness(const Bundle& bundle, const std::string& path, bool as_json,
                      const std::optional<std::string>& record);

} // namespace plotc::cli
