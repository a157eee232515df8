// Either answer of the simplex can be checked by itself: counts by adding them up, and a refutation by weighing it.
#include "plotc/player.hpp"
#include "verify/simplex.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {

TEST_CASE("the simplex gives counts that meet every need, or weights that show there are none") {
    using verify::PlaceId;
    using verify::Ratio;
    std::map<bool, int> answers;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        INFO("seed " << seed);
        SplitMix64 dice(seed);
        verify::Needs needs;
        for (int count = dice.between(1, 7); count > 0; --count) {
            needs.add(dice.between(0, 9) == 0 ? std::nullopt
                                              : std::optional<std::int64_t>(dice.between(-3, 2) * dice.between(0, 2)));
        }
        std::vector<verify::Gains> steps(static_cast<std::size_t>(dice.between(0, 9)));
        for (verify::Gains& step : steps) {
            for (const PlaceId place : needs.ids()) {
                if (const std::int32_t amount = dice.between(-4, 3); amount != 0 && dice.between(0, 1) == 0) {
                    step.push_back({place, amount});
                }
            }
        }
        const verify::Solution solution = verify::solve_counts(steps, needs, [](std::size_t) { return true; });
        REQUIRE(solution.counts.has_value() != solution.refutation.has_value());
        ++answers[solution.counts.has_value()];
        if (solution.refutation) {
            Ratio worth;
            for (const auto& [place, weight] : *solution.refutation) {
                REQUIRE(needs[place].has_value());
                worth = worth + weight * Ratio(needs[place].value_or(0));
            }
            REQUIRE(worth.sign() > 0);
            REQUIRE(verify::never_rises(*solution.refutation, steps));
            continue;
        }
        Table<PlaceId, Ratio> totals(needs.size());
        for (const auto& [step, count] : *solution.counts) {
            REQUIRE(count.sign() > 0);
            for (const verify::Gain& gain : steps[step]) {
                totals[gain.place] = totals[gain.place] + count * Ratio(gain.amount);
            }
        }
        for (const PlaceId place : needs.ids()) {
            REQUIRE((!needs[place] || totals[place] >= Ratio(*needs[place])));
        }
    }
    REQUIRE(std::min(answers[true], answers[false]) > 500);
}

TEST_CASE("weights that a step raises, or that are negative, prove nothing") {
    const std::vector<verify::Gains> steps{{{verify::PlaceId{0}, -2}, {verify::PlaceId{1}, 3}}};
    const auto holds = [&](std::int64_t first, std::int64_t second) {
        return verify::never_rises(
            {{verify::PlaceId{0}, verify::Ratio(first)}, {verify::PlaceId{1}, verify::Ratio(second)}}, steps);
    };
    REQUIRE(holds(3, 2));
    REQUIRE(!holds(3'000'000'000, 2'000'000'001));
    REQUIRE(!holds(3, -1));
    REQUIRE_THROWS_AS(holds(std::int64_t{1} << 61U, 1), std::overflow_error);
}

} // namespace plotc::test
