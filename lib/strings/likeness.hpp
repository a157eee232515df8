// Finds the texts that are plainly rewordings of others.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace plotc {

struct AnchoredText {
    std::string_view text;
    std::size_t anchor = 0; ///< Texts that stand after the same unchanged line have the same: its number.
};

/// Pairs of indices into `before` and `after`, where each is much more like the other than like any else.
std::vector<std::pair<std::size_t, std::size_t>> pair_rewordings(std::span<const AnchoredText> before,
                                                                 std::span<const AnchoredText> after);

} // namespace plotc
