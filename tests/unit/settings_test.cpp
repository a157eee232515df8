// Half-typed settings give diagnostics with spans, which an editor can draw.
#include "project/bad_settings.hpp"
#include "support.hpp"
#include "system/memory.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

/// Each finding that stops the project from opening, as `file:line:marked text`.
std::vector<std::string> mistakes_in(const std::string& name, const std::string& text) {
    MemoryFileSystem files("/game");
    files.put("a.yarn", "title: Start\n---\nHello.\n===\n");
    files.put(name, text);
    std::vector<std::string> found;
    try {
        open_project({&files});
    } catch (const BadSettings& bad) {
        for (const Finding& each : bad.findings) {
            CHECK(each.diagnostic.rule == Rule::BadSetting);
            CHECK_FALSE(each.diagnostic.help.empty());
            found.push_back(
                std::string(each.location.file) + ":" + std::to_string(each.location.line) + ":" +
                std::string(each.location.line_text.substr(each.location.marked.begin, each.location.marked.size())));
        }
    }
    return found;
}

} // namespace

TEST_CASE("every mistake in plotc.toml is marked, in one run") {
    CHECK(mistakes_in("plotc.toml", "[project]\nsourcs = []\nlocale = \"я!\"\n[lnt]\n[rules]\nempty-node = \"of\"\n") ==
          std::vector<std::string>{"plotc.toml:2:sourcs", "plotc.toml:3:\"я!\"", "plotc.toml:4:lnt",
                                   "plotc.toml:6:\"of\""});
}

TEST_CASE("the settings beside a mistake are still read") {
    Diagnostics mistakes;
    const Config config = parse_config(
        FileId{0}, decode_source("plotc.toml", Language::Other, "[project]\nexclude = 1\nlocale = \"ru\"\n"), mistakes);
    CHECK(mistakes.size() == 1);
    CHECK(config.source_locale == "ru");
}

TEST_CASE("a mistake in one of Yarn Spinner's files is marked") {
    CHECK(mistakes_in("a.yarnproject", "{\n\"baseLanguage\": 7}") ==
          std::vector<std::string>{"a.yarnproject:2:baseLanguage"});
    CHECK(mistakes_in("a.ysls.json", "{\n\"commands\": [я]}") == std::vector<std::string>{"a.ysls.json:2:я"});
}

TEST_CASE("settings that are cut at any byte open, or give findings") {
    for (const auto& [name, text] :
         Files{{"plotc.toml", "[project]\r\nexclude = [\"черновик\"]\r\n[lint]\r\nalternation = 'off'\r\n"},
               {"a.ysls.json", R"({"commands": [{"yarnName": "門", "parameters": [{"type": "int"}]}]})"}}) {
        std::size_t refused = 0;
        for (std::size_t size = 0; size < text.size(); ++size) {
            refused += mistakes_in(name, text.substr(0, size)).empty() ? 0U : 1U;
        }
        CHECK(refused > text.size() / 2);
        CHECK(mistakes_in(name, text).empty());
    }
}

} // namespace plotc::test
