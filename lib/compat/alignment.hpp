// Lines up two versions of a node as a diff does, but keeps every reading that is as good as the best.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace plotc {

/// One step of a node.
struct OutlinedStep {
    static constexpr std::uint32_t no_parent = 0xFFFFFFFFU;

    std::uint64_t content = 0;        ///< Only items of the same content can be the same.
    std::uint64_t detail = 0;         ///< They match better if this is the same too.
    std::uint32_t parent = no_parent; ///< The position of the guard, option or group that it stands under.
};

/// Positions in the new version, rising.
using Matches = std::vector<std::uint32_t>;

/// For each old item, the new ones that it can be. The best readings keep the most unique items in order, and then the
/// most others, in the fewest stretches and under the same parents. What they leave is lined up again, as having moved.
std::vector<Matches> align_outlines(std::span<const OutlinedStep> old, std::span<const OutlinedStep> now);

} // namespace plotc
