// What must hold for every valid story.
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "random_story.hpp"
#include "syntax/parse.hpp"
#include "system/parallel.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

#ifdef PLOTC_SANITIZED
constexpr std::uint64_t property_seeds = 40;
#else
constexpr std::uint64_t property_seeds = 300;
#endif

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
        const Compilation compilation = compile_files(random_story(seed));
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

TEST_CASE("A bundle and its findings do not depend on the number of threads") {
    for (std::uint64_t seed = 0; seed < property_seeds / 3; ++seed) {
        CAPTURE(seed);
        const Files files = random_story(seed);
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
        const Files files = random_story(seed);
        const std::string plain = binary_of_story(files);
        REQUIRE(binary_of_story(story_saved_as(files, "\r\n", Encoding::Utf8WithBom)) == plain);
        REQUIRE(binary_of_story(story_saved_as(files, "\r\n", Encoding::Utf16Little)) == plain);
        REQUIRE(binary_of_story(story_saved_as(files, "\r", Encoding::Utf16Big)) == plain);
    }
}

} // namespace plotc::test
