// Places carried between a compiled text and the text as it is now.
#include "ide/drift.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {

TEST_CASE("a text that has not changed keeps every place") {
    const ide::Drift drift("same", "same");
    CHECK(drift.is_none());
    CHECK(drift.to_compiled(2) == 2);
    CHECK(drift.to_compiled(4) == 4);
    CHECK(drift.to_current({0, 4}) == Slice{0, 4});
    CHECK(ide::Drift("", "").is_none());
}

TEST_CASE("places move with the text after a change") {
    const ide::Drift typed("one two", "one and two");
    CHECK_FALSE(typed.is_none());
    CHECK(typed.to_compiled(3) == 3);
    CHECK(typed.to_compiled(6) == 4);
    CHECK(typed.to_compiled(9) == 5);
    CHECK(typed.to_current({0, 3}) == Slice{0, 3});
    CHECK(typed.to_current({4, 7}) == Slice{8, 11});
    CHECK(typed.to_current({2, 5}) == std::nullopt);

    const ide::Drift deleted("one and two", "one two");
    CHECK(deleted.to_compiled(5) == 9);
    CHECK(deleted.to_current({8, 11}) == Slice{4, 7});
    CHECK(deleted.to_current({4, 7}) == std::nullopt);

    const ide::Drift emptied("one", "");
    CHECK(emptied.to_compiled(0) == 0);
    CHECK(emptied.to_current({0, 3}) == std::nullopt);
}

TEST_CASE("a repeated letter is counted once, in the head or in the tail") {
    const ide::Drift drift("aa", "aaa");
    CHECK(drift.to_compiled(3) == 2);
    CHECK(drift.to_current({0, 2}) == Slice{0, 2});
}

TEST_CASE("no place falls inside a letter that shares bytes with the one that it replaced") {
    const ide::Drift same_start("a😀b", "a😁b");
    CHECK(same_start.to_compiled(5) == 5);
    CHECK(same_start.to_compiled(3) == 1);
    CHECK(same_start.to_current({5, 6}) == Slice{5, 6});
    CHECK(same_start.to_current({1, 4}) == std::nullopt);

    const ide::Drift same_end("éx", "ũx");
    CHECK(same_end.to_compiled(1) == 0);
    CHECK(same_end.to_current({2, 3}) == Slice{2, 3});
    CHECK(same_end.to_current({1, 3}) == std::nullopt);
}

} // namespace plotc::test
