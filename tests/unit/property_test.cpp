// What must hold for every valid story.
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "emit/json_words.hpp"
#include "plotc/yarn.hpp"
#include "random_story.hpp"
#include "syntax/parse.hpp"
#include "system/parallel.hpp"

#include <catch2/catch.hpp>
#include <set>

namespace plotc::test {
namespace {

#ifdef PLOTC_SANITIZED
constexpr std::uint64_t property_seeds = 40;
#else
constexpr std::uint64_t property_seeds = 300;
#endif

StoryKind kind_of_seed(std::uint64_t seed) { return seed % 3 == 0 ? StoryKind::Plain : StoryKind::Varied; }

std::string errors_in_story(const Compilation& compilation) {
    std::string errors;
    for (const Finding& finding : compilation.findings) {
        if (finding.severity == Severity::Error) {
            const SourceFile& file = compilation.project.sources[finding.diagnostic.span.file];
            errors += finding.diagnostic.message + ": ";
            errors += file.view(file.line_at(finding.diagnostic.span.begin));
            errors += '\n';
        }
    }
    return errors;
}

std::string binary_of_story(const Files& files) { return write_binary(compile_files(files).story.bundle); }

Files story_saved_as(Files files, std::string_view line_end, Encoding encoding) {
    for (auto& file : files) {
        std::string text;
        for (const char& byte : file.second) {
            text += byte == '\n' ? line_end : std::string_view(&byte, 1);
        }
        file.second = encode_source(text, encoding);
    }
    return files;
}

} // namespace

TEST_CASE("No rule of the grammar can loop without reading input") { CHECK(count_grammar_problems() == 0); }

TEST_CASE("A random story compiles, and plays the same from source, binary and JSON") {
    for (std::uint64_t seed = 0; seed < property_seeds; ++seed) {
        CAPTURE(seed);
        const Compilation compilation = compile_files(random_story(seed, kind_of_seed(seed)));
        const std::string errors = errors_in_story(compilation);
        INFO(errors);
        REQUIRE(errors.empty());

        const Bundle& source = compilation.story.bundle;
        const std::string json = write_json(source);
        const Bundle from_binary = load_bundle(write_binary(source));
        const Bundle from_json = read_json(json);
        REQUIRE(write_json(from_binary) == json);
        REQUIRE(write_json(from_json) == json);

        const std::string transcript = transcript_of(source, seed);
        REQUIRE_THAT(transcript, Catch::Contains("It begins.") && !Catch::Contains("\"fault\""));
        REQUIRE(transcript_of(from_binary, seed) == transcript);
        REQUIRE(transcript_of(from_json, seed) == transcript);
    }
}

TEST_CASE("The stories that the runtimes are held to use every operator, action and order") {
    // As few as tests/cli/test_parity.py ever plays.
    constexpr std::uint64_t fewest_parity_stories = 40;
    std::set<Op> ops;
    std::set<std::uint32_t> yarn_ops;
    std::set<Action> actions;
    std::set<Order> group_orders;
    std::set<Order> text_orders;
    for (std::uint64_t seed = 0; seed < fewest_parity_stories; ++seed) {
        const Bundle bundle = compile_files(parity_story(seed)).story.bundle;
        for (const Instruction& instruction : bundle.code) {
            ops.insert(instruction.op);
            if (instruction.op == Op::Yarn) {
                yarn_ops.insert(instruction.a);
            }
        }
        for (const Step& step : bundle.steps) {
            actions.insert(step.action);
            if (step.action == Action::Select) {
                group_orders.insert(step.order());
            }
        }
        std::ranges::for_each(bundle.forms, [&](const Form& form) { text_orders.insert(form.order); });
    }
    CHECK(ops.size() == operators.size());
    CHECK(yarn_ops.size() == yarn_operators.size());
    CHECK(actions.size() == json_words::steps.size());
    CHECK(group_orders.size() == json_words::orders.size());
    CHECK(text_orders.size() == json_words::orders.size() - 1); // Text cannot be in random order.
}

TEST_CASE("A title that is computed from a node's visits is no link to that node") {
    const Bundle bundle =
        compile_files({{"a.yarn", "title: A\n---\n<<jump {string(visited_count(\"A\"))}>>\n===\n"}}).story.bundle;
    const auto jump = std::ranges::find(bundle.steps, Action::Jump, &Step::action);
    REQUIRE(jump != bundle.steps.end());
    CHECK(is_computed_link(bundle, *jump));
}

TEST_CASE("A bundle and its findings do not depend on the number of threads") {
    for (std::uint64_t seed = 0; seed < property_seeds / 3; ++seed) {
        CAPTURE(seed);
        const Files files = random_story(seed, kind_of_seed(seed));
        set_thread_count(1);
        const Compilation alone = compile_files(files);
        set_thread_count(4);
        const Compilation together = compile_files(files);
        set_thread_count(0);
        REQUIRE(findings_of(alone) == findings_of(together));
        REQUIRE(write_binary(alone.story.bundle) == write_binary(together.story.bundle));
    }
}

TEST_CASE("A bundle does not depend on encodings or line ends") {
    for (std::uint64_t seed = 0; seed < property_seeds / 6; ++seed) {
        CAPTURE(seed);
        const Files files = random_story(seed, kind_of_seed(seed));
        const std::string plain = binary_of_story(files);
        REQUIRE(binary_of_story(story_saved_as(files, "\r\n", Encoding::Utf8WithBom)) == plain);
        REQUIRE(binary_of_story(story_saved_as(files, "\r\n", Encoding::Utf16Little)) == plain);
        REQUIRE(binary_of_story(story_saved_as(files, "\r", Encoding::Utf16Big)) == plain);
    }
}

} // namespace plotc::test
