#include "ide/mending.hpp"

#include "base/paths.hpp"
#include "system/glob.hpp"

namespace plotc::ide::mending {
namespace {

std::string with_line_ends(std::string_view lines, std::string_view line_end) {
    std::string text;
    for (const char c : lines) {
        text += c == '\n' ? line_end : std::string_view(&c, 1);
    }
    return text;
}

} // namespace

bool can_edit(const Project& project, FileId file) {
    return project.files.contains(file) && !project.files[file].is_generated && !project.sources[file].unreadable &&
           project.sources[file].lines_left_out_above == 0 &&
           std::ranges::none_of(project.assets, [&](const auto& converted) { return converted.second.asset == file; });
}

std::string_view line_end_of(const SourceFile& file) {
    const std::size_t at = file.text.find_first_of("\r\n");
    if (at == std::string::npos || file.text[at] == '\n') {
        return "\n";
    }
    return file.text.compare(at, 2, "\r\n") == 0 ? "\r\n" : "\r";
}

Edit insert_above(const Sources& sources, Span line, std::string_view lines) {
    const SourceFile& file = sources[line.file];
    const std::uint32_t at = file.line_at(line.begin).begin;
    return {{line.file, {at, at}}, with_line_ends(lines, line_end_of(file))};
}

Edit insert_below(const Sources& sources, Span line, std::string_view lines) {
    const SourceFile& file = sources[line.file];
    const std::uint32_t at = file.line_at(line.begin).end;
    return {{line.file, {at, at}},
            with_line_ends("\n" + std::string(lines.substr(0, lines.size() - 1)), line_end_of(file))};
}

Edit append_to(const Sources& sources, FileId file, std::string_view lines) {
    std::string_view text = sources[file].text;
    const auto end = static_cast<std::uint32_t>(text.size());
    const bool is_ended = text.empty() || text.ends_with('\n') || text.ends_with('\r');
    const bool has_blank_line = trim(typing::pop_last_line(text)).empty();
    const std::string lead = std::string(is_ended ? "" : "\n") + (has_blank_line ? "" : "\n");
    return {{file, {end, end}}, with_line_ends(lead + std::string(lines), line_end_of(sources[file]))};
}

std::optional<NewFile> new_script(const Project& project, FileId neighbour, std::string_view name,
                                  std::string_view lines) {
    const std::string path = child_path(parent_path(project.files[neighbour].path), std::string(name) + ".dlg");
    const auto takes_it = [&](const std::string& pattern) { return Glob(project.root, pattern).matches(path); };
    if (project.files[neighbour].is_stdin || project.file_system->kind_of(path) != FileKind::Missing ||
        (project.config.sources && std::ranges::none_of(*project.config.sources, takes_it)) ||
        std::ranges::any_of(project.config.exclude, takes_it)) {
        return std::nullopt;
    }
    return NewFile{path, with_line_ends(lines, line_end_of(project.sources[neighbour]))};
}

typing::Surroundings surroundings_at(const Compilation& compilation, FileId file, std::uint32_t offset) {
    return {compilation, {file, {}, compilation.project.sources[file].text}, offset};
}

} // namespace plotc::ide::mending
