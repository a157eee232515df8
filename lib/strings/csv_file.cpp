// Translations in a spreadsheet: a row for each string, and columns that are found by their titles.
#include "base/unicode.hpp"
#include "strings/catalog_file.hpp"
#include "strings/sheet.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace plotc {
namespace {

/// In the order of a new file.
enum class Column : std::uint8_t {
    Id,
    Speaker,
    Source,
    Translation,
    Status,
    Former,
    Kind,
    Direction,
    Before,
    Comment,
    Location
};

struct ColumnTitle {
    std::string_view title;
    std::array<std::string_view, 3> aliases;
};

// A bare "comment" is left for translators, who add such a column more often than any other.
constexpr std::array<ColumnTitle, 11> column_titles{{
    {"id", {"key", "lineid", "stringid"}},
    {"speaker"},
    {"source", {"sourcetext", "original"}},
    {"translation", {"target", "translatedtext", "targettext"}},
    {"status"},
    {"former source"},
    {"kind"},
    {"direction"},
    {"line before"},
    {"writer's comment"},
    {"place"},
}};
constexpr std::string_view notes_title = "translator's notes";
constexpr std::size_t no_column = std::string::npos;

/// In lower case, with nothing but letters and digits.
std::string bare_title(std::string_view title) {
    std::string bare;
    for (const char32_t c : fold_case(title)) {
        if (is_name_part(c) && c != '_') {
            append_utf8(bare, c);
        }
    }
    return bare;
}

std::string_view before_bracket(std::string_view title) {
    return take_while(title, [](char32_t c) { return c != '(' && c != U'（'; });
}

/// The `pt-BR` of "translation (pt-BR)".
std::string_view locale_in_title(std::string_view title) {
    title.remove_prefix(before_bracket(title).size());
    const std::string_view inner =
        trim(take_while(title.substr(first_point(title).size), [](char32_t c) { return c != ')' && c != U'）'; }));
    const std::size_t language = std::min(inner.find_first_of("-_"), inner.size());
    return is_ascii(inner) && (language == 2 || language == 3) ? inner : "";
}

/// How surely `title` is that of `column`; 0 if it is not.
int title_rank(std::string_view title, Column column) {
    const ColumnTitle& known = column_titles.at(raw(column));
    const bool has_language = column == Column::Source || column == Column::Translation;
    const std::string bare = bare_title(has_language ? before_bracket(title) : title);
    if (bare == bare_title(known.title)) {
        // A second translation column is as likely to be the one that was meant, however it is spelt.
        return column != Column::Translation && title == known.title ? 3 : 2;
    }
    return !bare.empty() && std::ranges::find(known.aliases, bare) != known.aliases.end() ? 1 : 0;
}

bool has_title(const SheetRow& row, Column column) {
    return std::ranges::any_of(row, [&](const SheetCell& cell) { return title_rank(cell.text, column) > 0; });
}

bool is_filled(const SheetCell& cell) { return !trim_lines(cell.text).empty(); }

bool says_review(std::string_view status) {
    const std::string bare = bare_title(status);
    constexpr std::array<std::string_view, 5> words{"review", "needsreview", "fuzzy", "stale", "obsoletereview"};
    return std::ranges::find(words, bare) != words.end();
}

bool says_obsolete(std::string_view status) { return bare_title(status).starts_with("obsolete"); }

class CsvFile : public CatalogFile {
  public:
    CsvFile(const SourceFile& file, FileId id, Diagnostics& diagnostics)
        : CatalogFile(file, id, diagnostics), separator_(catalog_format(file.path) == CatalogFormat::Tsv ? '\t' : ',') {
        columns_.fill(no_column);
    }

    std::string rewrite(std::span<const MergedEntry> entries, const ExportHeading& heading) override {
        std::vector<std::string> titles = kept_cells(&header_);
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            if (columns_.at(i) == no_column) {
                columns_.at(i) = titles.size();
                titles.push_back(Column(i) == Column::Translation ? fmt::format("translation ({})", heading.locale)
                                                                  : std::string(column_titles.at(i).title));
            }
        }
        notes_column_ =
            static_cast<std::size_t>(std::ranges::find(titles, bare_title(notes_title), bare_title) - titles.begin());
        if (notes_column_ == titles.size() &&
            (header_.empty() ||
             std::ranges::any_of(entries, [](const MergedEntry& entry) { return !entry.new_note.empty(); }))) {
            titles.emplace_back(notes_title);
        }
        std::string out(preamble_);
        const auto put = [&](std::vector<std::string> cells) {
            cells.resize(titles.size());
            put_sheet_row(out, cells, separator_, line_end_);
        };
        const auto put_loose = [&](std::vector<const SheetRow*>& rows) {
            std::ranges::for_each(std::exchange(rows, {}), [&](const SheetRow* row) { put(kept_cells(row)); });
        };
        put(titles);
        for (const MergedEntry& entry : entries) {
            if (entry.from) {
                put_loose(loose_rows_[*entry.from]);
            }
            put(cells_of(entry, titles.size()));
        }
        std::ranges::for_each(loose_rows_, put_loose);
        // Without the mark, Excel takes UTF-8 for the system's old code page.
        return encode_source(out, file_.encoding == Encoding::Utf8 ? Encoding::Utf8WithBom : file_.encoding);
    }

  private:
    /// People's own numbers and dates stay numbers and dates, but nothing stays a formula.
    static std::vector<std::string> kept_cells(const SheetRow* row) {
        std::vector<std::string> cells;
        for (const SheetCell& cell : row != nullptr ? std::span(*row) : std::span<const SheetCell>()) {
            const bool is_number =
                cell.text.find_first_not_of("0123456789.,", 1) == std::string::npos && cell.text.starts_with('-');
            cells.push_back(looks_like_formula(cell.text) && !is_number ? guard_cell(cell.text) : cell.text);
        }
        return cells;
    }

    std::vector<std::string> cells_of(const MergedEntry& entry, std::size_t width) const {
        std::vector<std::string> cells = kept_cells(entry.from ? entry_rows_[*entry.from] : nullptr);
        cells.resize(std::min(cells.size(), header_.size()));
        cells.resize(width);
        const auto set = [&](Column column, std::string_view text) { cells[index_of(column)] = guard_cell(text); };
        if (entry.from) {
            const CatalogEntry& old = catalog.entries[*entry.from];
            set(Column::Id, old.id);
            set(Column::Source, old.source.value_or(""));
            set(Column::Translation, old.translation);
        }
        set(Column::Former, entry.former_source);
        if (!entry.new_note.empty()) {
            cells[notes_column_].append(cells[notes_column_].empty() ? "" : "\n").append(entry.new_note);
        }
        const std::string& status = cells[index_of(Column::Status)];
        const ExportedString* string = entry.string;
        if (string == nullptr) {
            set(Column::Status, entry.needs_review ? "obsolete, review" : "obsolete");
            set(Column::Location, "");
            return cells;
        }
        if (entry.needs_review || says_review(status) || says_obsolete(status)) {
            set(Column::Status, entry.needs_review ? "review" : "");
        }
        set(Column::Id, string->id);
        set(Column::Speaker, string->speaker);
        set(Column::Source, string->source);
        set(Column::Kind, string->kind);
        set(Column::Direction, string->direction);
        set(Column::Before, string->line_before);
        // A column of their own would change every sheet that has been exported.
        std::string comment = string->comment;
        for (const std::string& sentence : string->parts) {
            comment.append(comment.empty() ? "Varies: " : "\nVaries: ").append(sentence);
        }
        set(Column::Comment, comment);
        set(Column::Location, string->location);
        return cells;
    }

    std::size_t index_of(Column column) const { return columns_.at(raw(column)); }
    Span span_of(const SheetCell& cell) const { return span(cell.written.begin, cell.written.end); }
    Span span_of(const SheetRow& row) const { return span(row.front().written.begin, row.back().written.end); }

    /// A cell that the row lacks is an empty one at its end.
    SheetCell cell_of(const SheetRow& row, Column column) const {
        const std::uint32_t end = row.back().written.end;
        return index_of(column) < row.size() ? row[index_of(column)] : SheetCell{"", {end, end}};
    }

    /// The separator is the one under which some row near the top has the titles.
    bool find_header() {
        constexpr std::size_t searched_bytes = std::size_t{1} << 15U;
        const std::string_view top = std::string_view(file_.text).substr(0, span(0, searched_bytes).end);
        std::optional<std::pair<Span, Column>> nearly;
        for (const char separator : {',', ';', '\t', '|'}) {
            for (SheetRow& row : read_sheet(top, separator, true)) {
                const bool has_id = has_title(row, Column::Id);
                const bool has_translation = has_title(row, Column::Translation);
                if (has_id && has_translation) {
                    separator_ = separator;
                    header_ = std::move(row);
                    return true;
                }
                if (!nearly && (has_id || has_translation) && row.size() > 1) {
                    nearly = {span_of(row), has_id ? Column::Translation : Column::Id};
                }
            }
        }
        if (nearly) {
            const std::string_view title = column_titles.at(raw(nearly->second)).title;
            refuse(nearly->first, fmt::format("no column has the title `{}`", title),
                   fmt::format("give that title back to the column that holds each line's {}", title));
        } else {
            refuse(span(0, 0), "this sheet has no row of titles with `id` and `translation` in it",
                   "put back the first row that `plotc strings export` wrote, with each title in a cell of its own");
        }
        return false;
    }

    void find_columns() {
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            std::vector<int> ranks;
            for (const SheetCell& cell : header_) {
                ranks.push_back(title_rank(cell.text, Column(i)));
            }
            const auto best = std::ranges::max_element(ranks);
            if (*best == 0) {
                continue;
            }
            columns_.at(i) = static_cast<std::size_t>(best - ranks.begin());
            if (const auto other = std::find(best + 1, ranks.end(), *best); other != ranks.end()) {
                refuse(span_of(header_[static_cast<std::size_t>(other - ranks.begin())]),
                       fmt::format("this is a second `{}` column", column_titles.at(i).title),
                       "give another title to the one that plotc should not read; a file holds one language");
            }
        }
        const SheetCell& title = header_[index_of(Column::Translation)];
        catalog.locale = locale_in_title(title.text);
        catalog.locale_span = span_of(title);
    }

    void read() override {
        if (!find_header()) {
            return;
        }
        find_columns();
        const std::string_view text = file_.text;
        preamble_ = text.substr(0, file_.line_at(header_.front().written.begin).begin);
        line_end_ = text.substr(file_.line_at(header_.back().written.end).end).starts_with("\r\n") ? "\r\n" : "\n";
        // Spreadsheets leave a text's own outer spaces unquoted, so they are padding only if the titles have it too.
        std::size_t padded = 0;
        for (std::size_t i = 1; i < header_.size(); ++i) {
            padded += header_[i].written.begin > header_[i - 1].written.end + 1 ? 1U : 0U;
        }
        rows_ = read_sheet(text, separator_, padded * 2 >= header_.size());
        std::erase_if(rows_, [&](const SheetRow& row) {
            return row.front().written.begin <= header_.back().written.end || std::ranges::none_of(row, is_filled);
        });
        const bool are_all_alike =
            std::ranges::all_of(rows_, [&](const SheetRow& row) { return row.size() == rows_.front().size(); });
        loose_rows_.emplace_back();
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const SheetRow& row = rows_[i];
            if (const auto cell = std::ranges::find_if(row, &SheetCell::is_misquoted); cell != row.end()) {
                refuse(span_of(*cell), "this cell starts with a double quote, but does not end with its closing one",
                       "put the whole cell in quotes and double each quote within it, or save the sheet again as CSV; "
                       "if the file stops here, it was cut short");
                return; // Which cells the rest would make is anyone's guess.
            }
            if (row.size() < header_.size() && i + 1 < rows_.size() && rows_[i + 1].size() < header_.size() &&
                row.size() + rows_[i + 1].size() == header_.size() + 1 && !(are_all_alike && rows_.size() > 2)) {
                refuse(span_of(row), "this row is broken over two lines",
                       "join them, or put the cell that holds the line break in double quotes");
                ++i;
            } else if (has_sound_width(row, are_all_alike)) {
                read_row(row);
            }
        }
    }

    bool has_sound_width(const SheetRow& row, bool are_all_alike) {
        const std::size_t after_translation = index_of(Column::Translation) + 1;
        if (row.size() > header_.size() &&
            (std::ranges::any_of(std::span(row).subspan(header_.size()), is_filled) ||
             (is_filled(row[after_translation]) && (!are_all_alike || rows_.size() == 1)))) {
            refuse(span_of(row),
                   fmt::format("this row has {} cells, but there are {} titles", row.size(), header_.size()),
                   fmt::format("put text that holds {} in double quotes, or give the added column a title",
                               separator_ == '\t' ? "a tab" : fmt::format("`{}`", separator_)));
            return false;
        }
        if (row.size() < header_.size() && row.back().written.end == file_.text.size() && rows_.size() > 1 &&
            row.size() > 1 && std::all_of(rows_.begin(), rows_.end() - 1, [&](const SheetRow& other) {
                return other.size() >= header_.size();
            })) {
            refuse(span_of(row), "the file stops in the middle of this row",
                   "it was cut short: save or download it again");
            return false;
        }
        return true;
    }

    void read_row(const SheetRow& row) {
        const SheetCell id = cell_of(row, Column::Id);
        const SheetCell source = cell_of(row, Column::Source);
        const SheetCell translation = cell_of(row, Column::Translation);
        for (const SheetCell* cell : {&id, &source, &translation}) {
            // Where the source has this form, a translation may well have it too.
            if (is_sheet_error(trim_lines(cell->text)) &&
                (cell != &translation || !unguard_cell(source.text).starts_with('#'))) {
                refuse(span_of(*cell),
                       fmt::format("this cell holds `{}`: a spreadsheet took its text for a formula",
                                   trim_lines(cell->text)),
                       "type the text again with an apostrophe before it, as in `'- Yes`; plotc takes that off");
                return;
            }
        }
        if (title_rank(translation.text, Column::Translation) > 0 &&
            bare_title(id.text) == bare_title(header_[index_of(Column::Id)].text)) {
            return; // The titles again, from sheets that were joined; each may bring its byte order mark.
        }
        if (!is_filled(id) && is_filled(translation)) {
            refuse(span_of(translation), "this translation's row has no id",
                   "put the id back; a note of your own goes in another column");
            return;
        }
        if (!is_filled(id) || (index_of(Column::Source) != no_column && !is_filled(source) && !is_filled(translation) &&
                               std::ranges::count_if(row, is_filled) == 1)) {
            loose_rows_.back().push_back(&row);
            return;
        }
        const std::string status = cell_of(row, Column::Status).text;
        CatalogEntry& entry = catalog.entries.emplace_back();
        entry.id = normal_name(unguard_cell(trim_lines(id.text)));
        if (!source.text.empty()) {
            entry.source = unguard_cell(source.text);
        }
        // A space is how people clear a cell, unless the source is one too.
        if (is_filled(translation) || !is_filled(source)) {
            entry.translation = unguard_cell(translation.text);
        }
        entry.former_source = unguard_cell(cell_of(row, Column::Former).text);
        entry.needs_review = says_review(status);
        entry.is_obsolete = says_obsolete(status);
        for (std::size_t i = 0; i < row.size(); ++i) {
            entry.has_remarks = entry.has_remarks || (std::ranges::count(columns_, i) == 0 && is_filled(row[i]));
        }
        entry.id_span = span_of(id);
        entry.source_span = span_of(source);
        entry.translation_origin = {
            span_of(translation),
            runs_of_cell(file_.text, translation, translation.text.size() - entry.translation.size())};
        entry_rows_.push_back(&row);
        loose_rows_.emplace_back();
    }

    char separator_;
    std::string_view line_end_ = "\n";
    std::string_view preamble_; ///< All that is above the titles.
    SheetRow header_;
    std::array<std::size_t, column_titles.size()> columns_{};
    std::size_t notes_column_ = no_column;
    std::vector<SheetRow> rows_;
    std::vector<const SheetRow*> entry_rows_;
    /// Headings and notes that people put between the rows: those above each entry, and then those below the last.
    std::vector<std::vector<const SheetRow*>> loose_rows_;
};

} // namespace

std::unique_ptr<CatalogFile> make_csv_file(const SourceFile& file, FileId id, Diagnostics& diagnostics) {
    return std::make_unique<CsvFile>(file, id, diagnostics);
}

} // namespace plotc
