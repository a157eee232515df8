// Whether some steps, each taken any number of times, can add up to what is needed: a linear program, solved exactly.
#pragma once

#include "plotc/table.hpp"
#include "verify/ratio.hpp"

#include <functional>
#include <map>
#include <optional>
#include <span>

namespace plotc::verify {

enum class PlaceId : std::uint32_t {};

/// What one step adds to a place.
struct Gain {
    PlaceId place{};
    std::int64_t amount = 0;
    auto operator<=>(const Gain&) const = default;
};
using Gains = std::vector<Gain>;

/// The least that each place must gain in all. It is nothing for a place that may lose any amount.
using Needs = Table<PlaceId, std::optional<std::int64_t>>;
using Weights = std::map<PlaceId, Ratio>;

/// At most one of the two is set, and neither if the work or the size of a fraction grew too large.
struct Solution {
    /// How often to take each step, by its position, where that is more than never.
    std::optional<std::map<std::size_t, Ratio>> counts;
    /// Weights of places by which no step gains anything, though the needs are worth more than nothing.
    std::optional<Weights> refutation;
};

/// `may_work` is told of each piece of work, and can call the search off.
Solution solve_counts(std::span<const Gains> steps, const Needs& needs,
                      const std::function<bool(std::size_t)>& may_work);

/// Whether no weight is negative, and no step raises the weighted sum of the places. Throws std::overflow_error.
bool never_rises(const Weights& weights, std::span<const Gains> steps);

} // namespace plotc::verify
