// The numbers by which Unity knows animator states.
#pragma once

#include "runtime/format.hpp"

namespace plotc {

/// `fullPathHash`. The path starts with the name of the layer's root state machine.
inline std::int32_t state_hash(std::string_view path) { return static_cast<std::int32_t>(format::crc32(path)); }

/// For a clip of the blend tree in the state whose hash is `state`.
inline std::int32_t clip_hash(std::int32_t state, std::string_view clip) {
    return state_hash(std::to_string(state) + "_" + std::string(clip));
}

} // namespace plotc
