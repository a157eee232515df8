#pragma once

#include "lsp/snapshot.hpp"

#include <chrono>

namespace plotc::lsp {

/// What `plotc verify` finds beyond the compile's own findings. It has checkpoints.
Proved search_playthroughs(const Checked& checked, std::chrono::duration<double> timeout);

} // namespace plotc::lsp
