// The fuzzers' promises, on seeded mutations of random stories: a few seconds of what tests/fuzz/run does for minutes.
#include "../fuzz/targets.hpp"
#include "edit/fix.hpp"
#include "edit/layout.hpp"
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "game/csharp_tokens.hpp"
#include "mutate.hpp"
#include "random_story.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

constexpr std::array<std::string_view, 33> dlg_tokens{
    "\n", "\r", "    ", "\t",     "== ",   "-> ",  "* ", "? ",   "[if ",    "[else]", "{",
    "}",  "\"", "\\",   " //",    " #id:", ",",    ":",  "(",    "-",       "，",     "：",
    "　", "“",  "–",    "\u200b", "\x1b",  "\xff", "|",  "{if ", "{cycle:", " in ",   "set("};

Files story_to_damage(std::uint64_t seed) {
    return random_story(seed, seed % 2 == 0 ? StoryKind::Varied : StoryKind::Plain);
}

std::string bundle_of(Project project) {
    const Compilation compilation = compile(std::move(project));
    REQUIRE_FALSE(compilation.has_errors());
    return write_binary(compilation.story.bundle);
}

Project reformatted(Project project) {
    const Compilation parsed = parse_only(project);
    for (const Ast& ast : parsed.asts) {
        project.sources[ast.file].text =
            edited_text(project.sources, {ast.file, format_script(parsed.project.sources[ast.file], ast)});
    }
    return project;
}

} // namespace

TEST_CASE("damaged scripts keep the fuzzer's promises") {
    int accepted = 0;
    // Few damaged scripts compile, so a short run goes on until one has.
    for (std::uint64_t seed = 0; seed < mutation_seeds * (accepted > 0 ? 1 : 20); ++seed) {
        SplitMix64 dice(seed);
        for (const auto& file : story_to_damage(seed)) {
            const std::string script = mutate(file.second, dice, dlg_tokens);
            CAPTURE(seed, script);
            REQUIRE_NOTHROW(accepted += fuzz::try_script(script) ? 1 : 0);
        }
    }
    CHECK(accepted > 0);
}

TEST_CASE("damaged bundles are refused, or play") {
    int accepted = 0;
    for (std::uint64_t seed = 0; seed < mutation_seeds / 3; ++seed) {
        const std::string sound = bundle_of(project_of(story_to_damage(seed)));
        SplitMix64 dice(seed);
        for (int round = 0; round < 20; ++round) {
            std::string bytes = sound;
            bytes[dice.next() % bytes.size()] = static_cast<char>(dice.next() % 16);
            CAPTURE(seed, round);
            REQUIRE_NOTHROW(accepted +=
                            fuzz::try_bundle(round % 4 == 0 ? mutate(bytes, dice, dlg_tokens) : bytes) ? 1 : 0);
        }
    }
    CHECK(accepted > 0);
}

TEST_CASE("damaged C# and scenes give only warnings") {
    CHECK(csharp::count_grammar_problems() == 0);
    constexpr std::array<std::string_view, 20> tokens{"\n", "\"", "$\"", "@\"",  "\"\"\"",    "'", "\\",
                                                      "{",  "}",  "(",   ")",    "[",         "<", ",",
                                                      "=>", "/*", "#if", "\xff", " stripped", "0"};
    const std::array<std::string, 2> samples{
        "class A { const string B = \"ri\" + \"ng\"; [YarnCommand(B)] void F(int a = 1, params string[] b) { }\n"
        "void G() { r.AddCommandHandler<int>(\"x\", (Action<int>)(a => s.SetValue($\"$n{a}\", 1)));\n"
        "r.AddFunction(nameof(A.F), F); r.StartDialogue(@\"Gone\"); } }\n",
        "%YAML 1.1\n--- !u!114 &1\nM:\n  m_Script: {fileID: 1, guid: 325a6a3050a061e4b8aa51386c30e8e1}\n"
        "  m_AnimatedTarget: {fileID: 3}\n  m_Instructions:\n  - m_FullHash: 5\n--- !u!1001 &2\nP:\n"
        "  m_SourcePrefab: {fileID: 1, guid: b}\n--- !u!95 &3 stripped\nA:\n  m_PrefabInstance: {fileID: 2}\n"};
    for (const std::string& sample : samples) {
        int accepted = 0;
        for (std::uint64_t seed = 0; seed < mutation_seeds * 3; ++seed) {
            SplitMix64 dice(seed);
            const std::string bytes = mutate(sample, dice, tokens);
            CAPTURE(seed, bytes);
            REQUIRE_NOTHROW(accepted += fuzz::try_game(bytes) ? 1 : 0);
        }
        CHECK(accepted > 0);
    }
}

TEST_CASE("fmt settles after one run, and never changes the bundle") {
    for (std::uint64_t seed = 0; seed < mutation_seeds; ++seed) {
        CAPTURE(seed);
        const Project project = project_of(story_to_damage(seed));
        const Project once = reformatted(project);
        const Project twice = reformatted(once);
        REQUIRE(bundle_of(once) == bundle_of(project));
        for (const FileId file : once.sources.ids()) {
            REQUIRE(twice.sources[file].text == once.sources[file].text);
        }
    }
}

TEST_CASE("--fix restores a command typed on another keyboard, in one run") {
    const std::string sound = "@SetPosition: -1, -2|1.5|3, 2 // note\n";
    const std::array<std::pair<char, std::string_view>, 5> slips{
        {{':', "："}, {',', "，"}, {'|', "｜"}, {'-', "–"}, {'5', "5f"}}};
    for (std::uint64_t seed = 0; seed < mutation_seeds; ++seed) {
        SplitMix64 dice(seed);
        std::string typed;
        for (const char c : sound) {
            const auto* slip = std::ranges::find(slips, c, &std::pair<char, std::string_view>::first);
            typed += slip != slips.end() && dice.next() % 2 == 0 ? std::string(slip->second) : std::string(1, c);
        }
        CAPTURE(typed);
        const Compilation slipped = compile_files({{"a.dlg", "== start\n" + typed}});
        REQUIRE(edited_text(slipped.project.sources, {FileId{0}, find_fixes(slipped)}) == "== start\n" + sound);
    }
}

} // namespace plotc::test
