// When a bundle is in format 3, and what its loader refuses. bundle_format_test.cpp damages it at random.
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "runtime/format.hpp"
#include "third_sample.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

Instruction& first_instruction(Bundle& bundle, Op op) { return *std::ranges::find(bundle.code, op, &Instruction::op); }

Step& first_step(Bundle& bundle, Action action) { return *std::ranges::find(bundle.steps, action, &Step::action); }

struct ThirdFormatFlaw {
    const char* part;
    void (*make)(Bundle&);
};

const auto third_format_flaws = std::to_array<ThirdFormatFlaw>({
    {"form", [](Bundle& b) { b.forms[FormId{0}].parts = 0; }},
    {"form", [](Bundle& b) { b.forms[FormId{0}].parts = max_parts + 1; }},
    {"form", [](Bundle& b) { b.forms[FormId{0}].order = Order::Random; }},
    {"form", [](Bundle& b) { first_instruction(b, Op::Turn).a = 1; }},
    {"expression",
     [](Bundle& b) {
         first_instruction(b, Op::Shown).b = ShownPart{9, 0}.pack();
     }},
    {"`and` or `or`", [](Bundle& b) { first_instruction(b, Op::Shown).a = 99; }},
    {"type", [](Bundle& b) { b.enums[EnumId{0}].cases.resize(max_set_cases + 1); }},
    {"parameter", [](Bundle& b) { first_instruction(b, Op::Argument).a = 99; }},
    {"parameter", [](Bundle& b) { b.parameters[ParameterId{1}].position = 0; }},
    {"parameter", [](Bundle& b) { b.nodes[NodeId{1}].parameters.stop = ParameterId{99}; }},
    {"parameter",
     [](Bundle& b) { b.variables[b.find_variable("found").value()].parameters = b.nodes[NodeId{1}].parameters; }},
    {"call", [](Bundle& b) { first_instruction(b, Op::Apply).b = 1; }},
    {"entry", [](Bundle& b) { b.entries.front().link.node = NodeId{1}; }},
    {"step", [](Bundle& b) { first_step(b, Action::LinkChoice).id = {}; }},
});

} // namespace

TEST_CASE("only a story that needs format 3 is written in it") {
    const auto [script, version] = GENERATE(table<std::string, std::uint32_t>({
        {"== s\n? One\n? Two\n", 1},
        {"var met = false\n== s\n{if met: Again | Halt}\n", 2},
        {"var n = 0\n== s\n{if n > 0: {6 / n}}\n", 3},
        {"== s\n{cycle: a | b}\n", 3},
        {"== s\n~ cycle\n? One\n? Two\n", 3},
        {"== s(n: int = 1)\nHi\n", 3},
        {"enum E = A\nextern e: set of E\n== s\nHi\n", 3},
        {"enum E = A\nfunction f(): set of E\n== s\n{f()}\n", 3},
    }));
    CAPTURE(script);
    const Compilation compiled = compile_files({{"a.dlg", script}});
    REQUIRE_FALSE(compiled.has_errors());
    CHECK(write_binary(compiled.story.bundle).at(format::version_offset) == static_cast<char>(version));
    CHECK_THAT(write_json(compiled.story.bundle), Catch::Contains("\"version\": " + std::to_string(version)));
}

TEST_CASE("each flaw in the additions of format 3 is refused, in either encoding") {
    const Bundle sound = third_sample();
    REQUIRE_THAT(transcript_of(sound, 0), Catch::Contains("Hi 6 true"));
    for (const ThirdFormatFlaw& flaw : third_format_flaws) {
        CAPTURE(&flaw - third_format_flaws.data());
        Bundle flawed = sound;
        flaw.make(flawed);
        CHECK_THROWS_WITH(load_bundle(write_binary(flawed)), Catch::EndsWith(std::string("invalid ") + flaw.part));
        CHECK_THROWS_AS(read_json(write_json(flawed)), BundleError);
    }
}

} // namespace plotc::test
