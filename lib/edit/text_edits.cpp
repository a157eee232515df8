// The operations that are given text as it is to be written.
#include "base/line_index.hpp"
#include "edit/drafting.hpp"

#include <fmt/core.h>

namespace plotc::rows {
namespace {

/// Unlike `split_lines`, it gives a last empty line after a line end, and no line ends.
std::vector<std::string_view> lines_between_ends(std::string_view text) {
    const LineIndex index(text);
    std::vector<std::string_view> lines;
    for (std::uint32_t number = 0; number < index.line_count(); ++number) {
        lines.push_back(text.substr(index.line(number).begin, index.line(number).size()));
    }
    return lines;
}

} // namespace

Span find_region(const ScriptCards& cards, const Region& region) {
    const CardFile* script = cards.find_file(region.file);
    if (script == nullptr) {
        throw Clash(fmt::format("{} is not a script of this story", region.file));
    }
    const SourceFile& file = cards.source(script->id);
    const std::vector<std::string_view> lines = lines_between_ends(file.text);
    const std::vector<std::string_view> wanted = lines_between_ends(region.text);
    const auto span_at = [&](std::size_t line) {
        return Span(script->id, {file.slice_of(lines[line]).begin, file.slice_of(lines[line + wanted.size() - 1]).end});
    };
    std::vector<std::size_t> matches;
    for (std::size_t line = 0; line + wanted.size() <= lines.size(); ++line) {
        if (std::ranges::equal(wanted, std::span(lines).subspan(line, wanted.size()))) {
            matches.push_back(line);
        }
    }
    if (std::ranges::count(matches, region.line) > 0) {
        return span_at(region.line);
    }
    if (region.text.empty() && region.line < lines.size()) {
        const std::uint32_t start = file.slice_of(lines[region.line]).begin;
        return {script->id, {start, start}};
    }
    if (matches.size() != 1) {
        throw Clash("this text has been changed by something else");
    }
    return span_at(matches.front());
}

Drafted draft(const ScriptCards& cards, const SetText& operation) {
    const SourceFile& file = cards.source(writable_file(cards, operation.was.file).id);
    const Span region = find_region(cards, operation.was);
    const std::string text = with_line_feeds(operation.text);
    if (region.begin == region.end) {
        const bool is_above_text = file.line_at(region.begin).end > region.begin || file.text.empty();
        return {"Type", {{region, as_lines_of(file, text.empty() || !is_above_text ? text : text + "\n")}}, region};
    }
    // The lines that stay keep their own line ends.
    const std::vector<std::string_view> before = lines_between_ends(file.view(region.slice()));
    const std::vector<std::string_view> after = lines_between_ends(text);
    const std::size_t shorter = std::min(before.size(), after.size());
    std::size_t first = 0;
    std::size_t last = 0;
    while (first + 1 < shorter && before[first] == after[first]) {
        ++first;
    }
    while (first + last + 1 < shorter && before[before.size() - 1 - last] == after[after.size() - 1 - last]) {
        ++last;
    }
    const std::string_view final_line = after[after.size() - 1 - last];
    const std::string_view fresh(after[first].data(),
                                 static_cast<std::size_t>(final_line.data() - after[first].data()) + final_line.size());
    const Slice stale{file.slice_of(before[first]).begin, file.slice_of(before[before.size() - 1 - last]).end};
    return {"Type", {{{region.file, stale}, as_lines_of(file, fresh)}}, {region.file, {region.begin, region.begin}}};
}

Drafted draft(const ScriptCards& cards, const AddTest& operation) {
    const Project& project = cards.compilation.project;
    const ScriptCard* card = cards.find_card(operation.card);
    if (cards.files().empty()) {
        throw Failure("there is no story to test");
    }
    const std::string& script = project.files[card != nullptr ? card->file : cards.files().front().id].path;
    const std::string path = child_path(parent_path(script), std::string(file_stem(script)) + ".playtest");
    const std::string test = operation.text.substr(0, operation.text.find_last_not_of('\n') + 1);
    for (const FileId id : project.files.ids()) {
        if (project.files[id].path == path && !project.sources[id].unreadable) {
            return drafted("Save a test", appending(project.sources[id], id, test));
        }
    }
    return {"Save a test", {}, {}, 0, {{path, test + "\n"}}};
}

} // namespace plotc::rows
