// The Yarn grammar, and the fuzzer's promises on seeded mutations of a story that uses all of it.
#include "../fuzz/targets.hpp"
#include "mutate.hpp"
#include "support.hpp"
#include "system/disk.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {

TEST_CASE("no rule of the Yarn grammar can loop without consuming input") {
    CHECK(yarn::count_grammar_problems() == 0);
}

TEST_CASE("damaged Yarn scripts keep the fuzzer's promises") {
    int accepted = 0;
    static constexpr std::array<std::string_view, 30> tokens{
        "\n",        "\r",       "    ", "\t", "\n===\n", "\n---\n", "-> ",      "=> ", "<<",     ">>",
        "<<endif>>", "<<else>>", "{",    "}",  "[",       "/]",      "\"",       "\\",  " //",    " #",
        "$",         ":",        "(",    ".",  " + ",     " and ",   "\nwhen: ", "　",  "\u200b", "\xff"};
    const std::string sound =
        Disk().read(PLOTC_SOURCE_DIR "/samples/yarn/Ferry.yarn", max_file_bytes).bytes.value_or("");
    REQUIRE(compile_files({{"a.yarn", sound}}).findings.empty());
    for (std::uint64_t seed = 0; seed < mutation_seeds * 4; ++seed) {
        SplitMix64 dice(seed);
        const std::string script = mutate(sound, dice, tokens);
        CAPTURE(seed, script);
        REQUIRE_NOTHROW(accepted += fuzz::try_yarn(script) ? 1 : 0);
    }
    CHECK(accepted > 0);
}

} // namespace plotc::test
