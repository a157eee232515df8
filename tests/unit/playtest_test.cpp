// The fuzzer's promises on seeded mutations of story tests that use every statement.
#include "../fuzz/targets.hpp"
#include "mutate.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {

TEST_CASE("damaged story tests keep the fuzzer's promises") {
    constexpr std::array<std::string_view, 18> tokens{"\n", "\r", " ",     "\"", "\\", "\\u{", " //",  "#",    "@",
                                                      "$",  "(",  "test ", ",",  "{",  ".",    "\x1b", "\xff", "0"};
    const std::string sample =
        "test the gate\nseed 3\nset gold = 12\nset has = true\nset gate.knocked = true\n"
        "start gate\nsee #halt\noffer Knock\nno offer A friend\nchoose Offer ten\n"
        "see @Open: 1.0\nexpect gold == 2 and seen(halt) and visits(start) > 0\nend in inside\n"
        "test the inn\nset $ale = 1.5\nset price = \"2\"\nstart Inn\nsee Host: 2\nsee @pour 1.5\n"
        "test all\ncan reach Inn\ncan always reach gate\nnever reach inside\nalways mood == Calm\n";
    int accepted = 0;
    for (std::uint64_t seed = 0; seed < mutation_seeds; ++seed) {
        SplitMix64 dice(seed);
        const std::string bytes = mutate(sample, dice, tokens);
        CAPTURE(seed, bytes);
        REQUIRE_NOTHROW(accepted += fuzz::try_playtest(bytes) ? 1 : 0);
    }
    CHECK(accepted > 0);
}

} // namespace plotc::test
