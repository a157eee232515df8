// Rows of cells, as spreadsheets read and write them.
#pragma once

#include "strings/catalog.hpp"

#include <span>

namespace plotc {

struct SheetCell {
    std::string text; ///< With `\n` for each line end.
    Slice written;    ///< With its quotes.
    bool is_misquoted = false;
};

using SheetRow = std::vector<SheetCell>;

/// Empty lines give no row. With `is_padded`, blanks around a cell are not part of it.
std::vector<SheetRow> read_sheet(std::string_view text, char separator, bool is_padded);

/// Where the cell's text, from byte `skipped` on, lies in `text`, the whole sheet.
std::vector<TextOrigin::Run> runs_of_cell(std::string_view text, const SheetCell& cell, std::size_t skipped);

/// Adds the cells as they are, quoted where they must be.
void put_sheet_row(std::string& out, std::span<const std::string> cells, char separator, std::string_view line_end);

bool is_numeral(char32_t c);
/// What may stand beside the digits of a number, a price, a date or a time.
bool is_number_sign(char32_t c);

bool looks_like_formula(std::string_view text);
/// Such as `#NAME?`, which a spreadsheet saves in place of a formula that failed.
bool is_sheet_error(std::string_view text);

/// With an apostrophe before it, if a spreadsheet would take it for a formula or an error, or it is all digits and
/// signs.
std::string guard_cell(std::string_view text);
/// Undoes that. Text whose apostrophe a spreadsheet has taken off already stays as it is.
std::string_view unguard_cell(std::string_view text);

} // namespace plotc
