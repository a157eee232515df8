// From a file's bytes to text, and back.
#include "runtime/utf8.hpp"
#include "support.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {

TEST_CASE("each encoding of Unicode is read, and written back to the same bytes") {
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"я🦉\r\n"s, "\xEF\xBB\xBFя🦉\r\n"s, "\xFF\xFE\x4F\x04\x3E\xD8\x89\xDD\r\0\n\0"s,
          "\xFE\xFF\x04\x4F\xD8\x3E\xDD\x89\0\r\0\n"s}) {
        const SourceFile file = decode_source("a.dlg", Language::Dialogue, bytes);
        CHECK(file.text == "я🦉\r\n");
        CHECK_FALSE(file.unreadable);
        CHECK(encode_source(file.text, file.encoding) == bytes);
    }
}

TEST_CASE("anything else is unreadable from its first fault, and still gives valid text") {
    using namespace std::string_literals;
    const std::array<std::pair<std::string, std::uint32_t>, 8> faults{{
        {"caf\xE9 au lait", 3},
        {"cut \xF0\x9F", 4},
        {"ab\0cd"s, 2},
        {"a\0b\0"s, 1},                 // UTF-16 with no mark
        {"\xFF\xFE\0\0x\0\0\0"s, 0},    // UTF-32
        {"\xFF\xFEx\0\x3E\xD8y\0"s, 1}, // the first half of a pair alone
        {"\xFF\xFEx\0\x89\xDD"s, 1},    // the second half alone
        {"\xFF\xFEx\0y"s, 1},           // an odd number of bytes
    }};
    for (const auto& [bytes, offset] : faults) {
        const SourceFile file = decode_source("a.dlg", Language::Dialogue, bytes);
        CHECK(file.unreadable.value_or(Unreadable{}).message == "this file is not UTF-8 text");
        CHECK(file.unreadable.value_or(Unreadable{}).offset == offset);
        CHECK(first_invalid_utf8(file.text) == std::string::npos);
    }
}

TEST_CASE("a file that cannot be read to its end is the one error, whatever it may have declared") {
    const std::string with_no_mark = encode_source("npc Mara\nvar gold = 1\n", Encoding::Utf16Little).substr(2);
    CHECK(findings_of(compile_files({{"a.dlg", with_no_mark}, {"b.dlg", "== start\nMara: {gold}\n"}})) ==
          std::vector<std::string>{"1:encoding"});
}

} // namespace plotc::test
