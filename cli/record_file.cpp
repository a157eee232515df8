#include "record_file.hpp"

#include "base/failure.hpp"
#include "base/unicode.hpp"
#include "driver/test_spelling.hpp"
#include "files.hpp"
#include "output.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct TestsSoFar {
    std::optional<std::string> bytes; ///< Nothing if there is no such file.
    SourceFile file;
};

TestsSoFar read_tests_so_far(const std::string& path) {
    if (file_extension(path) != ".playtest") {
        throw Failure(fmt::format("cannot record to {}: `plotc test` reads only .playtest files", path),
                      "give a name such as story.playtest");
    }
    const FileKind kind = files().kind_of(path);
    if (kind == FileKind::Missing && files().kind_of(parent_path(files().absolute_path(path))) == FileKind::Folder) {
        return {};
    }
    if (kind != FileKind::File) {
        throw Failure(fmt::format("cannot record to {}: {}", path,
                                  kind == FileKind::Missing ? "its folder does not exist" : "it is not a file"));
    }
    const std::optional<std::string> bytes = files().read(path, max_file_bytes).bytes;
    SourceFile file = decode_source(path, Language::Other, bytes);
    if (file.unreadable) {
        throw Failure(fmt::format("cannot add a test to {}: {}", path, file.unreadable->message),
                      file.unreadable->help);
    }
    return {bytes, std::move(file)};
}

/// The file's own name, with a number if the file has that already.
std::string unused_test_name(const std::string& path, const SourceFile& file) {
    const std::string stem = spell_test_text(file_stem(path).empty() ? "playthrough" : file_stem(path));
    std::string name = stem;
    for (int number = 2; file.text.find("test " + name) != std::string::npos; ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return name;
}

} // namespace

void check_record_file(const std::string& path) { read_tests_so_far(path); }

void add_recorded_test(const std::string& path, const RecordedTest& test) {
    if (test.statements.empty()) {
        log_warning(fmt::format("{} is not written, because {}", path,
                                test.shortfall.empty() ? "nothing was played" : test.shortfall));
        return;
    }
    const TestsSoFar before = read_tests_so_far(path);
    const std::string name = unused_test_name(path, before.file);
    std::string text = before.file.text;
    const std::string_view line_end = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    text.append(text.empty() || text.ends_with('\n') ? "" : line_end).append(text.empty() ? "" : line_end);
    text += spell_recorded_test(test, name, line_end);
    if (!test.shortfall.empty()) {
        log_warning("the test stops short, because " + test.shortfall);
    }
    writer().add_rewrite(path, before.bytes, encode_source(text, before.file.encoding));
    commit_files();
    log_info(fmt::format("{} the test `{}` to {}; `plotc test` runs it", before.bytes ? "added" : "wrote", name, path));
}

} // namespace plotc::cli
