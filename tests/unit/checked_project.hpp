// Projects in memory, opened with all the checks of `plotc check`, for the tests of completion and quick fixes.
#pragma once

#include "ide/completion.hpp"
#include "support.hpp"
#include "system/memory.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace plotc::test {

struct CheckedProject {
    /// Throws what `open_project` throws.
    explicit CheckedProject(const Files& files) {
        for (const auto& [name, bytes] : files) {
            disk->put("/story/" + name, bytes);
        }
        Request request{disk.get()};
        request.reads_game = request.checks_game = request.checks_translations = true;
        request.tests = TestUse::Check;
        compilation = compile(open_project(request));
    }

    FileId id_of(std::string_view name) const {
        const std::vector<SourceFile>& all = compilation.project.sources.rows();
        const auto found = std::ranges::find(all, name, &SourceFile::path);
        return found != all.end() ? make_id<FileId>(static_cast<std::size_t>(found - all.begin())) : none<FileId>;
    }

    std::unique_ptr<MemoryFileSystem> disk = std::make_unique<MemoryFileSystem>("/story");
    Compilation compilation;
};

inline std::string bytes_in(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

/// With each placeholder in ‹ ›.
inline std::string inserted_by(const ide::CompletionItem& item) {
    std::string text;
    for (const ide::InsertedPart& part : item.parts) {
        text += part.is_placeholder ? "‹" + part.text + "›" : part.text;
    }
    return text;
}

} // namespace plotc::test
