#include "../fuzz/targets.hpp"
#include "plotc/player.hpp"
#include "strings/catalog.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

// Each has `"Да" {имя}` as its first translation, written as awkwardly as the format allows.
constexpr std::array<std::pair<const char*, std::string_view>, 3> awkward_catalogs{{
    {"a.po", "msgid \"\"\nmsgstr \"Language: ru\\n\"\n\n# note\n#, fuzzy\n#| msgid \"Lamp\"\nmsgctxt \"lamp\"\n"
             "msgid \"The lamp.\"\nmsgstr \"\"\r\n\"\\\"Да\\\"\"\n\" {имя}\"\n\n"
             "#~ msgctxt \"gone\"\n#~ msgid \"Gone.\"\n#~ msgstr \"Нет.\"\n"},
    {"a.xlf", "<xliff version='1.2'><file target-language='ru'><body><group><trans-unit id='lamp'>\r\n"
              "<source>The lamp.</source><target>\r\n  &quot;<g id='1'>&#1044;а</g>&quot;\n  {имя}</target>"
              "<note>note</note></trans-unit></group><!-- c --><trans-unit id='gone'><source>Gone.</source>"
              "<target state='new'>Нет.</target></trans-unit></body></file></xliff>"},
    {"a.csv", "Title\r\nid;source;translation (ru);status;notes\r\nlamp;\"The\r\nlamp.\";\"\"\"Да\"\" {имя}\";;note\r\n"
              "Heading;;;;\r\n'007;'- Yes;'- Да;review;\r\ngone;Gone.;Нет.;obsolete;\r\n"},
}};

} // namespace

TEST_CASE("a place in a translation is found through quotes, escapes and wrapping") {
    for (const auto& [name, text] : awkward_catalogs) {
        CAPTURE(name);
        const SourceFile file = decode_catalog(name, std::string(text));
        Diagnostics diagnostics;
        const Catalog catalog = read_catalog(file, FileId{0}, diagnostics);
        REQUIRE(diagnostics.empty());
        CHECK(catalog.locale == "ru");
        const CatalogEntry& entry = catalog.entries.at(0);
        REQUIRE(entry.translation == "\"Да\" {имя}");
        const Span span = entry.translation_origin.span_of(entry.translation.find('{'), entry.translation.size());
        CHECK(file.view(span.slice()) == "{имя}");
    }
}

TEST_CASE("damaged translations are refused, or survive an export") {
    int accepted = 0;
    constexpr std::array<std::string_view, 20> tokens{"\n", "\r", "\"", "\"\"", "\\",    ";",   ",",
                                                      "'",  "=",  "#",  "#~",   "#|",    "<",   "&",
                                                      " ",  "\t", "я",  "<x/>", "&#13;", "\xff"};
    SplitMix64 dice(1);
    for (std::size_t round = 0; round < 3000; ++round) {
        std::string bytes(awkward_catalogs.at(round % awkward_catalogs.size()).second);
        for (std::uint64_t edits = 1 + dice.next() % 2; edits > 0; --edits) {
            const std::size_t at = dice.next() % (bytes.size() + 1);
            switch (dice.next() % 3) {
            case 0: bytes.erase(at, 1 + dice.next() % 12); break;
            case 1: bytes.insert(at, bytes.substr(dice.next() % (bytes.size() + 1), dice.next() % 60)); break;
            default: bytes.insert(at, tokens.at(dice.next() % tokens.size()));
            }
        }
        CAPTURE(round, bytes);
        REQUIRE_NOTHROW(accepted += fuzz::try_catalog(bytes) ? 1 : 0);
    }
    CHECK(accepted > 0);
}

} // namespace plotc::test
