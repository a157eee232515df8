#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "plotc/player.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {

TEST_CASE("a column is counted in bytes, code points or UTF-16 units") {
    const std::string text = "one\r\nя🦉x\rlast\n";
    const LineIndex index(text);
    const auto x = static_cast<std::uint32_t>(text.find('x'));
    CHECK(index.line_count() == 4);
    CHECK(index.position_of(x, ColumnUnit::Bytes) == LineColumn{1, 6});
    CHECK(index.position_of(x, ColumnUnit::CodePoints) == LineColumn{1, 2});
    CHECK(index.position_of(x, ColumnUnit::Utf16) == LineColumn{1, 3});
    CHECK(index.offset_of({1, 3}, ColumnUnit::Utf16) == x);
    CHECK(split_lines(text) == std::vector<std::string_view>{"one\r\n", "я🦉x\r", "last\n"});
}

TEST_CASE("a position that is not in the text goes to the nearest one that is") {
    const LineIndex index("a🦉\r\nb");
    CHECK(index.offset_of({0, 2}, ColumnUnit::Utf16) == 1); // between the owl's two units
    CHECK(index.offset_of({0, 99}, ColumnUnit::Bytes) == 5);
    CHECK(index.offset_of({99, 0}, ColumnUnit::Bytes) == 8);
    CHECK(index.position_of(6, ColumnUnit::Bytes) == LineColumn{1, 0}); // between CR and LF
    CHECK(index.position_of(99, ColumnUnit::Bytes) == LineColumn{1, 1});
    CHECK(LineIndex("").position_of(0, ColumnUnit::Utf16) == LineColumn{});
}

TEST_CASE("each character's position is what counting from the start gives, and leads back to it") {
    constexpr std::array<std::string_view, 4> letters{"a", "я", "門", "🦉"};
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        SplitMix64 dice(seed);
        std::string text;
        std::vector<std::array<std::uint32_t, 5>> expected; // the offset, the line, and the column in each unit
        std::array<std::uint32_t, 5> at{};
        while (text.size() < 6000) {
            expected.push_back(at);
            // Most lines are long enough to have milestones.
            const bool ends_line = dice.next() % 300 == 0;
            const std::string_view piece = ends_line ? "\r\n" : letters.at(dice.next() % letters.size());
            const auto size = static_cast<std::uint32_t>(piece.size());
            text += piece;
            at = ends_line ? decltype(at){at[0] + size, at[1] + 1}
                           : decltype(at){at[0] + size, at[1], at[2] + size, at[3] + 1, at[4] + (size == 4 ? 2 : 1)};
        }
        const LineIndex index(text);
        std::size_t wrong = 0;
        for (const auto& row : expected) {
            for (const ColumnUnit unit : {ColumnUnit::Bytes, ColumnUnit::CodePoints, ColumnUnit::Utf16}) {
                const LineColumn position{row[1], row.at(2 + raw(unit))};
                wrong +=
                    index.position_of(row[0], unit) == position && index.offset_of(position, unit) == row[0] ? 0U : 1U;
            }
        }
        CAPTURE(seed);
        CHECK(wrong == 0);
    }
}

} // namespace plotc::test
