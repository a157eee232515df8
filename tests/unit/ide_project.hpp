// A project in memory, opened as an editor opens one, and places in it that are named by their text.
#pragma once

#include "support.hpp"
#include "system/memory.hpp"

namespace plotc::test {

class EditedProject {
  public:
    /// The files lie in /game. They need not be scripts.
    explicit EditedProject(const Files& files);
    EditedProject(const EditedProject&) = delete;
    EditedProject& operator=(const EditedProject&) = delete;

    FileId file(std::string_view name) const;
    const std::string& text(std::string_view name) const { return compilation.project.sources[file(name)].text; }
    /// Where the `^` stands in the first place that reads like `marked`.
    std::uint32_t offset(std::string_view name, std::string_view marked) const;
    /// As `inn.dlg:3:gold`.
    std::string spell(Span span) const;

    MemoryFileSystem disk{"/game"};
    Compilation compilation;
};

/// A story that has every kind of name, in .dlg, .plot and .playtest.
const Files& inn_files();
/// A Yarn story with its Unity project's C#.
const Files& ferry_files();

/// `files` with the first `before` in `name` changed to `after`.
Files with_change(Files files, std::string_view name, std::string_view before, std::string_view after);

} // namespace plotc::test
