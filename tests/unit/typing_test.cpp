// Types stories a character at a time, and asks at each step all that an editor can ask.
//
// Each line is a stretch. It is typed either into its place, or as the last line of a file that is still being written.
// PLOTC_RANDOM_STORIES is the share of lines that are typed, in thousandths.
#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "every_question.hpp"
#include "ide/drift.hpp"
#include "ide_project.hpp"
#include "mutate.hpp"
#include "system/disk.hpp"
#include "system/parallel.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

Files scripts_of_sample(const std::string& name) {
    const Disk disk;
    const std::string folder = disk.absolute_path(PLOTC_SOURCE_DIR "/samples/" + name);
    Listing listing;
    disk.list_files(
        folder, [](const std::string&) { return true; }, listing);
    std::ranges::sort(listing.files);
    Files files;
    for (const std::string& path : listing.files) {
        if (language_of(path) || is_test_name(path)) {
            files.emplace_back(relative_path(path, folder), disk.read(path, max_file_bytes).bytes.value_or(""));
        }
    }
    return files;
}

/// Half of the scripts get Windows's line ends, and some sentences an emoji.
Files as_people_save_them(Files files, SplitMix64& dice) {
    for (auto& [name, text] : files) {
        const bool has_crlf = dice.next() % 2 == 0;
        std::string changed;
        for (const char c : text) {
            const bool ends_sentence = c == '\n' && changed.ends_with('.') && dice.next() % 3 == 0;
            changed.append(ends_sentence ? " 👩‍🚀" : "").append(c == '\n' && has_crlf ? "\r" : "").push_back(c);
        }
        text = language_of(name) || is_test_name(name) ? changed : text;
    }
    return files;
}

struct TypingCounts {
    std::size_t keystrokes = 0;
    std::size_t of_places = 0;
    std::size_t of_files = 0;
    std::size_t of_buffers = 0;
};

void type_line(const Compilation& whole, FileId file, Slice line, SplitMix64& dice, TypingCounts& counts) {
    const SourceFile& source = whole.project.sources[file];
    const std::string below = dice.next() % 3 == 0 ? "" : source.text.substr(line.end);
    std::optional<Compilation> before;
    for (std::uint32_t cursor = line.begin; cursor < line.end;) {
        cursor += first_point(source.view({cursor, line.end})).size;
        Project project = whole.project;
        const std::string text = project.sources[file].text = source.text.substr(0, cursor) + below;
        const Compilation& stale = before ? *before : whole;
        try {
            // The editor asks before the compile that this keystroke starts has ended, and again after it.
            counts.of_buffers += ask_about_buffer(stale, file, text, cursor);
            ask_about_place(stale, file, ide::Drift(stale.project.sources[file].text, text).to_compiled(cursor));
            const Compilation& now = before.emplace(compile(std::move(project)));
            const auto earlier = line.begin + static_cast<std::uint32_t>(dice.next() % (cursor - line.begin));
            counts.of_places += ask_about_place(now, file, cursor) + ask_about_place(now, file, earlier);
            counts.of_files += ask_about_file(now, file, cursor);
        } catch (const std::exception& broken) {
            FAIL(source.path << ", after `" << source.view({line.begin, cursor}) << "`: " << broken.what());
        }
        ++counts.keystrokes;
    }
}

void type_story(const Files& files, std::uint64_t seed, int thousandths, TypingCounts& counts) {
    SplitMix64 dice(seed);
    const EditedProject story(as_people_save_them(files, dice));
    const Project& project = story.compilation.project;
    for (const FileId file : project.files.ids()) {
        const LineIndex lines(project.sources[file].text);
        const bool is_typed = project.sources[file].language != Language::Other || project.files[file].is_test;
        for (std::uint32_t line = 0; is_typed && line < lines.line_count(); ++line) {
            if (static_cast<int>(dice.next() % 1000) < thousandths) {
                type_line(story.compilation, file, lines.line(line), dice, counts);
            }
        }
    }
}

} // namespace

TEST_CASE("every question keeps its promises at each keystroke") {
    // Starting threads would take longer than compiling these stories does.
    set_thread_count(1);
    TypingCounts counts;
    std::uint64_t seed = 0;
    for (const char* sample : {"quest", "yarn", "two-tongues"}) {
        type_story(scripts_of_sample(sample), ++seed, random_story_count(1000, 25), counts);
    }
    for (const Files& files : {scripts_of_sample("broken"), inn_files(), ferry_files()}) {
        type_story(files, ++seed, random_story_count(300, 40), counts);
    }
    type_story(scripts_of_sample("lighthouse"), ++seed, random_story_count(25, 0), counts);
    set_thread_count(0);
    CAPTURE(counts.keystrokes);
    CHECK(counts.keystrokes > 0);
    CHECK(counts.of_places > counts.keystrokes / 4);
    CHECK(counts.of_files > counts.keystrokes);
    CHECK(counts.of_buffers > counts.keystrokes / 10);
}

TEST_CASE("every question keeps its promises on damaged stories") {
    constexpr auto tokens = std::to_array<std::string_view>(
        {"\n",  "\r",    "    ", "== ", "-> ",    "* ", "[if ",      "{",      "}",    "\"", "\\",
         " //", " #id:", ",",    ":",   "(",      ")",  ".",         "$",      "@",    "<<", ">>",
         "===", "---",   "，",   "　",  "\u200b", "😀",  "<<endif>>", "title:", "\xff", "~ "});
    set_thread_count(1);
    std::size_t answers = 0;
    for (const Files* files : {&inn_files(), &ferry_files()}) {
        const EditedProject story(*files);
        const std::vector<Ast>& scripts = story.compilation.asts;
        for (int seed = 0; seed < random_story_count(200, 10); ++seed) {
            SplitMix64 dice(static_cast<std::uint64_t>(seed));
            Project project = story.compilation.project;
            const bool is_test = files == &inn_files() && seed % 5 == 0;
            const FileId id = is_test ? story.file("inn.playtest")
                                      : scripts[static_cast<std::size_t>(dice.next() % scripts.size())].file;
            SourceFile& source = project.sources[id];
            const std::string sound = source.text;
            source = decode_source(source.path, source.language, mutate(mutate(sound, dice, tokens), dice, tokens));
            const Compilation damaged = compile(std::move(project));
            const SourceFile& file = damaged.project.sources[id];
            const auto first_damage = std::ranges::mismatch(file.text, sound).in1 - file.text.begin();
            const Slice line = file.line_at(static_cast<std::uint32_t>(first_damage));
            try {
                answers += ask_about_file(damaged, id, line.end);
                for (std::uint32_t at = line.begin; at < line.end; at += first_point(file.view({at, line.end})).size) {
                    answers += ask_about_place(damaged, id, at) + ask_about_buffer(damaged, id, file.text, at);
                }
            } catch (const std::exception& broken) {
                FAIL("seed " << seed << ": " << broken.what() << ", in\n" << file.text);
            }
        }
    }
    set_thread_count(0);
    CHECK(answers > 0);
}

} // namespace plotc::test
