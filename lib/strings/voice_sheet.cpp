#include "strings/voice_sheet.hpp"

#include "strings/catalog_file.hpp"
#include "strings/sheet.hpp"

#include <algorithm>
#include <array>

namespace plotc {
namespace {

struct VoiceColumn {
    std::string_view title;
    std::string VoiceRow::*cell;
};

constexpr std::array<VoiceColumn, 10> voice_columns{{
    {"id", &VoiceRow::id},
    {"speaker", &VoiceRow::speaker},
    {"cue", &VoiceRow::cue},
    {"direction", &VoiceRow::direction},
    {"text", &VoiceRow::text},
    {"comment", &VoiceRow::comment},
    {"file", &VoiceRow::file},
    {"warning", &VoiceRow::warning},
    {"place", &VoiceRow::location},
    {"source", &VoiceRow::source},
}};

} // namespace

std::string write_voice_sheet(std::span<const VoiceRow> rows, char separator, bool is_translation) {
    const auto columns = std::span(voice_columns).first(voice_columns.size() - (is_translation ? 0 : 1));
    std::string out;
    std::vector<std::string> cells(columns.size());
    std::ranges::transform(columns, cells.begin(), &VoiceColumn::title);
    put_sheet_row(out, cells, separator, "\n");
    for (const VoiceRow& row : rows) {
        std::ranges::transform(columns, cells.begin(),
                               [&](const VoiceColumn& column) { return guard_cell(row.*column.cell); });
        put_sheet_row(out, cells, separator, "\n");
    }
    return encode_source(out, Encoding::Utf8WithBom);
}

bool is_plain_voice_sheet(const SourceFile& file) {
    const auto is_ours = [](const SheetCell& cell) {
        return std::ranges::count(voice_columns, cell.text, &VoiceColumn::title) > 0;
    };
    const auto has_our_titles = [&](char separator) {
        const std::vector<SheetRow> rows = read_sheet(file.text, separator, false);
        return !rows.empty() && rows.front().size() + 1 >= voice_columns.size() &&
               std::ranges::all_of(rows.front(), is_ours) &&
               std::ranges::all_of(rows, [&](const SheetRow& row) { return row.size() <= rows.front().size(); });
    };
    return !file.unreadable &&
           (trim_lines(file.text).empty() || std::ranges::any_of(std::string_view(",;\t"), has_our_titles));
}

} // namespace plotc
