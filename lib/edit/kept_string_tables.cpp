#include "edit/kept_string_tables.hpp"

#include "base/unicode.hpp"
#include "game/table_locks.hpp"
#include "strings/sheet.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// Where the cell has `name` as its speaker, if it has.
std::optional<Slice> find_speaker_in_cell(const SourceFile& file, const SheetCell& cell, std::string_view name) {
    const std::string_view text =
        trim_start(file.view(cell.written), [](char32_t c) { return c == '"' || is_blank(c); });
    if (!text.starts_with(name)) {
        return std::nullopt;
    }
    const char32_t next = first_point(trim_start(text.substr(name.size()), is_any_space)).value;
    return next == ':' || next == U'：' ? std::optional(file.slice_of(text.substr(0, name.size()))) : std::nullopt;
}

void keep_table(const SourceFile& file, FileId id, const NameMap<std::string>& old_locks,
                const NameMap<std::string>& new_locks, const Renaming& renaming, Proposal& proposal) {
    const std::vector<SheetRow> rows = file.unreadable ? std::vector<SheetRow>() : read_sheet(file.text, ',', true);
    const SheetRow titles = rows.empty() ? SheetRow() : rows.front();
    const auto column = [&](std::string_view title) {
        return static_cast<std::size_t>(std::ranges::find(titles, title, &SheetCell::text) - titles.begin());
    };
    const std::size_t line = column("id");
    const std::size_t text = column("text");
    const std::size_t lock = column("lock");
    std::size_t left = 0;
    for (const SheetRow& row : rows) {
        if (std::max({line, text, lock}) >= std::min(row.size(), titles.size())) {
            continue;
        }
        const std::string* was = old_locks.find(row[line].text);
        const std::string* now = new_locks.find(row[line].text);
        if (was == nullptr || now == nullptr || *was == *now || *was != row[lock].text || row[text].text.empty()) {
            continue;
        }
        const std::optional<Slice> speaker = find_speaker_in_cell(file, row[text], renaming.old_name);
        const bool would_split_cell =
            renaming.new_name.find(',') != std::string::npos && !trim(file.view(row[text].written)).starts_with('"');
        if (!speaker || would_split_cell) {
            ++left;
            continue;
        }
        proposal.edits.push_back({{id, *speaker}, renaming.new_name});
        proposal.edits.push_back({{id, row[lock].written}, *now});
    }
    if (left > 0) {
        proposal.notes.push_back({{id, {}},
                                  fmt::format("The speaker has a translated name in {} here, for a "
                                              "translator to look at.",
                                              count_of(left, "row"))});
    }
}

} // namespace

bool keep_string_tables(const Compilation& before, const Compilation& after, Proposal& proposal) {
    const Project& project = before.project;
    if (project.string_tables.empty() || !proposal.renaming || proposal.renaming->symbol.is != Symbol::Is::Speaker) {
        return false;
    }
    const Renaming renaming = *proposal.renaming;
    const std::size_t edits = proposal.edits.size();
    const NameMap<std::string> old_locks = locks_of_lines(project.sources, before.yarn_scripts);
    const NameMap<std::string> new_locks = locks_of_lines(after.project.sources, after.yarn_scripts);
    NameSet kept; // Two languages may be given one file.
    for (const StringTable& table : project.string_tables) {
        if (kept.add(project.files[table.file].path).second) {
            keep_table(project.sources[table.file], table.file, old_locks, new_locks, renaming, proposal);
        }
    }
    return proposal.edits.size() > edits;
}

} // namespace plotc
