#include "base/paths.hpp"
#include "lsp/framing.hpp"
#include "lsp/text.hpp"
#include "lsp/uri.hpp"

#include <array>
#include <catch2/catch.hpp>
#include <random>
#include <utility>

namespace plotc {
namespace {

class WithPathsOf {
  public:
    explicit WithPathsOf(std::string_view system) : before_(std::exchange(has_windows_paths, system == "Windows")) {}
    WithPathsOf(const WithPathsOf&) = delete;
    WithPathsOf& operator=(const WithPathsOf&) = delete;
    ~WithPathsOf() { has_windows_paths = before_; }

  private:
    bool before_;
};

std::string path_or_none(std::string_view uri) { return lsp::path_of_uri(uri).value_or("none"); }

/// Each message's body, or a word for what came instead.
std::string frames_in(std::string_view stream, std::size_t bytes_at_once) {
    lsp::Framer framer;
    std::string found;
    for (std::size_t at = 0; at < stream.size(); at += bytes_at_once) {
        framer.add(stream.substr(at, bytes_at_once));
        while (const std::optional<lsp::Frame> frame = framer.next()) {
            const bool is_oversized = frame->is == lsp::Frame::Is::Oversized;
            found += (frame->is == lsp::Frame::Is::Message ? frame->body : (is_oversized ? "large" : "bad")) + ";";
        }
    }
    return found;
}

} // namespace

TEST_CASE("a file's URI is read as each editor spells it") {
    const WithPathsOf system("Linux");
    CHECK(path_or_none("file:///a%20b/%c3%A9%25.dlg") == "/a b/é%.dlg");
    CHECK(path_or_none("FILE:/a/./b/../é #1+100%.dlg") == "/a/é #1+100%.dlg");
    CHECK(path_or_none("file://localhost/a/") == "/a");
    CHECK(path_or_none("file:///c%3A/a%5Cb%2") == "/c:/a\\b%2");
    for (const char* other : {"", "file:", "file:a", "file://host/a", "file:///a%00b", "untitled:/a", "git:///a"}) {
        CHECK(path_or_none(other) == "none");
    }
    CHECK(lsp::uri_of_path("/a b/é#?%:.dlg") == "file:///a%20b/%C3%A9%23%3F%25%3A.dlg");
}

TEST_CASE("a URI on Windows may have a drive or a share") {
    const WithPathsOf system("Windows");
    for (const char* uri : {"file:///c%3A/Game/a.dlg", "file:///C:/Game/a.dlg", "file://c:/Game/a.dlg",
                            "file:c:/Game/a.dlg", "file:///C:%5CGame%5Ca.dlg", "file://localhost/c:/Game/a.dlg"}) {
        CHECK(path_or_none(uri) == "C:/Game/a.dlg");
    }
    CHECK(path_or_none("file:///d%3a") == "D:/");
    CHECK(path_or_none("file://wsl%24/Debian/a.dlg") == "//wsl$/Debian/a.dlg");
    CHECK(path_or_none("file:////server/share/a.dlg") == "//server/share/a.dlg");
    CHECK(path_or_none("file://///server/share/a.dlg") == "//server/share/a.dlg");
    CHECK(path_or_none("file://localhost/c$/a.dlg") == "//localhost/c$/a.dlg");
    CHECK(lsp::uri_of_path("C:/My Game/a.dlg") == "file:///C:/My%20Game/a.dlg");
    CHECK(lsp::uri_of_path("//server/share/a.dlg") == "file://server/share/a.dlg");
}

TEST_CASE("an editor's BOM takes a column and no offset") {
    const lsp::Text text("\xEF\xBB\xBF😀x\r\né\ry");
    CHECK(text.body() == "😀x\r\né\ry");
    CHECK(text.position_of(4, ColumnUnit::Utf16) == LineColumn{0, 3});
    CHECK(text.position_of(4, ColumnUnit::Bytes) == LineColumn{0, 7});
    CHECK(text.offset_of({0, 0}, ColumnUnit::Utf16) == 0);
    CHECK(text.offset_of({0, 2}, ColumnUnit::Utf16) == 0); // This is between the halves of the emoji.
    CHECK(text.offset_of({0, 99}, ColumnUnit::Utf16) == 5);
    CHECK(text.offset_of({2, 0}, ColumnUnit::Bytes) == 10);
    CHECK(text.offset_of({99, 0}, ColumnUnit::Bytes) == 11);
}

TEST_CASE("a batch of changes gives the text that they give one by one") {
    constexpr std::array<std::string_view, 8> pieces{"", "a", "é", "😀", "\n", "\r", "\r\n", "bc\nd😀\n"};
    std::mt19937 dice(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(dice() % limit); };
    for (int round = 0; round < 2000; ++round) {
        const ColumnUnit unit = round % 2 == 0 ? ColumnUnit::Utf16 : ColumnUnit::Bytes;
        std::string expected = "one\r\n😀 two\rthree\n\né\r";
        const auto before = std::make_shared<const lsp::Text>(expected);
        std::vector<lsp::TextChange> changes;
        for (std::uint32_t left = 1 + below(5); left > 0; --left) {
            const LineColumn start{below(7), below(7)};
            const LineColumn end{start.line + below(2), start.column + below(3)};
            const LineIndex lines(expected);
            const std::uint32_t begin = lines.offset_of(start, unit);
            changes.push_back({lsp::Range{start, end}, pieces.at(below(pieces.size()))});
            expected.replace(begin, lines.offset_of(end, unit) - begin, changes.back().text);
        }
        REQUIRE(lsp::Text::changed(before, changes, unit)->whole() == expected);
    }
}

TEST_CASE("messages are found however the bytes arrive") {
    const std::string stream = lsp::framed("one") + "content-length:3\r\nContent-Type: x\r\n\r\ntwo\r\n" +
                               "Content-Type: x\r\nContent-Length: 2 \r\n\r\né" + "Other: 1\r\n\r\n{\r\n\r\n}" +
                               lsp::framed("{\r\n\r\n}") + "Content-Length: 67108865\r\n\r\n" + std::string(9000, 'x') +
                               "Content-Length: 500\r\n\r\nshort" + lsp::framed("") + lsp::framed("last");
    for (const std::size_t bytes_at_once : {1U, 2U, 7U, 64U, 100'000U}) {
        CHECK(frames_in(stream, bytes_at_once) == "one;two;é;bad;{\r\n\r\n};large;short;;last;");
    }
}

} // namespace plotc
