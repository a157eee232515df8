#include "strings/sheet.hpp"

#include "base/unicode.hpp"
#include "strings/catalog_file.hpp"
#include "strings/first_release_sheet.hpp"

#include <algorithm>
#include <csv.h>
#include <new>

namespace plotc {
namespace {

/// libcsv tells no places, so it is fed up to one possible end of a cell at a time.
class SheetReader {
  public:
    SheetReader(std::string_view text, char separator, bool is_padded)
        : text_(text), separator_(separator), is_padded_(is_padded) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
        csv_set_blk_size(&parser_, std::size_t{1} << 16U);
        if (!is_padded) {
            csv_set_space_func(&parser_, [](unsigned char) { return 0; });
        }
    }
    SheetReader(const SheetReader&) = delete;
    SheetReader& operator=(const SheetReader&) = delete;
    ~SheetReader() { csv_free(&parser_); }

    std::vector<SheetRow> read() {
        const auto on_cell = [](void* bytes, std::size_t size, void* self) {
            static_cast<SheetReader*>(self)->add_cell({static_cast<const char*>(bytes), size});
        };
        const auto on_row = [](int, void* self) {
            auto& reader = *static_cast<SheetReader*>(self);
            reader.rows_.push_back(std::exchange(reader.row_, {}));
        };
        for (std::size_t at = 0; at < text_.size(); at = end_ + 1) {
            for (end_ = at; end_ < text_.size() && text_[end_] != separator_ && !is_line_end(text_[end_]);) {
                ++end_;
            }
            const std::string_view piece = text_.substr(at, end_ + 1 - at);
            if (csv_parse(&parser_, piece.data(), piece.size(), on_cell, on_row, this) != piece.size()) {
                throw std::bad_alloc(); // Its only failure, when it is not strict.
            }
        }
        end_ = text_.size();
        csv_fini(&parser_, on_cell, on_row, this);
        return std::move(rows_);
    }

  private:
    static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

    /// Strict parsing would also refuse `5" nails`, which spreadsheets read well.
    static bool is_misquoted(std::string_view written) {
        if (!written.starts_with('"')) {
            return false;
        }
        std::size_t quote = written.find('"', 1);
        while (quote != std::string_view::npos && written.substr(quote).starts_with("\"\"")) {
            quote = written.find('"', quote + 2);
        }
        return quote != written.size() - 1;
    }

    void add_cell(std::string_view text) {
        const auto is_padding = [&](char32_t c) { return is_padded_ && (c == ' ' || c == '\t'); };
        std::string_view written = text_.substr(begin_, end_ - begin_);
        written = trim_start(written, [&](char32_t c) { return c == '\n' || c == '\r' || is_padding(c); });
        written = trim_end(written, is_padding);
        const auto begin = static_cast<std::uint32_t>(written.data() - text_.data());
        SheetCell& cell = row_.emplace_back(
            SheetCell{"", {begin, begin + static_cast<std::uint32_t>(written.size())}, is_misquoted(written)});
        cell.text.reserve(text.size());
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] != '\r' || i + 1 == text.size() || text[i + 1] != '\n') {
                cell.text += text[i] == '\r' ? '\n' : text[i];
            }
        }
        begin_ = end_ + 1;
    }

    std::string_view text_;
    char separator_;
    bool is_padded_;
    csv_parser parser_{};
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    SheetRow row_;
    std::vector<SheetRow> rows_;
};

/// Whether `text` is all digits and a number's signs. An `e` may stand between them, as it does in many ids of lines.
bool looks_like_number(std::string_view text) {
    const auto is_part = [](char32_t c) { return is_numeral(c) || is_number_sign(c) || c == 'e' || c == 'E'; };
    return !is_letter(first_point(text).value) && take_while(text, is_part) == text &&
           take_while(text, [](char32_t c) { return !is_numeral(c); }) != text;
}

/// Google Sheets takes off any apostrophe that starts a cell, so such a cell needs another.
bool needs_guard(std::string_view text) {
    const std::string_view bare = trim_lines(text);
    const bool is_formulas_constant = bare.size() <= 5 && (fold_case(bare) == U"true" || fold_case(bare) == U"false");
    return text.starts_with('\'') || looks_like_formula(text) || is_formulas_constant || looks_like_number(bare) ||
           is_sheet_error(bare);
}

} // namespace

std::vector<SheetRow> read_sheet(std::string_view text, char separator, bool is_padded) {
    return SheetReader(text, separator, is_padded).read();
}

std::vector<TextOrigin::Run> runs_of_cell(std::string_view text, const SheetCell& cell, std::size_t skipped) {
    TextOrigin origin;
    const bool is_quoted = text.substr(cell.written.begin).starts_with('"');
    std::size_t at = cell.written.begin + (is_quoted ? 1 : 0) + skipped;
    for (std::size_t i = skipped; i < cell.text.size() && at < text.size(); ++i) {
        origin.mark(i - skipped, at);
        at += (is_quoted && text[at] == '"') || text.substr(at).starts_with("\r\n") ? 2U : 1U;
    }
    return std::move(origin.runs);
}

void put_sheet_row(std::string& out, std::span<const std::string> cells, char separator, std::string_view line_end) {
    for (const std::string& cell : cells) {
        // Whichever separator the file has, a spreadsheet may be set to split at the others too.
        if (cell.find_first_of(",;\t|\"\r\n") == std::string::npos && trim(cell).size() == cell.size()) {
            out += cell;
        } else {
            const std::size_t at = out.size();
            out.resize(at + csv_write(nullptr, 0, cell.data(), cell.size()));
            csv_write(out.data() + at, out.size() - at, cell.data(), cell.size());
        }
        out += &cell == &cells.back() ? line_end : std::string_view(&separator, 1);
    }
}

bool is_numeral(char32_t c) { return is_digit(c) || (c >= 0x80 && classify_wide(c) == CharClass::Digit); }

bool is_number_sign(char32_t c) {
    constexpr std::u32string_view signs = U" \u00A0\u202F.,:/-+−%()$€£¥₽₩￥．，：／％";
    return signs.find(c) != std::u32string_view::npos;
}

bool looks_like_formula(std::string_view text) {
    return std::u32string_view(U"=+-@＝＋－＠").find(first_point(trim_lines(text)).value) != std::u32string_view::npos;
}

bool is_sheet_error(std::string_view text) {
    if (text.starts_with("Err:")) {
        return text.size() == 7 && std::ranges::all_of(text.substr(4), [](char c) { return c >= '0' && c <= '9'; });
    }
    // In every language an error is a `#`, a name in capitals, and a `?` or `!`.
    const auto is_name_of_error = [](char32_t c) {
        return (is_letter(c) && !is_lower(c)) || c == '/' || c == '0' || c == U'¿' || c == U'¡';
    };
    if (text.size() < 4 || !text.starts_with('#')) {
        return false;
    }
    const std::string_view end = trim_start(text.substr(1), is_name_of_error);
    return end == "?" || end == "!" || (end.empty() && text.find('/') != std::string_view::npos);
}

std::string guard_cell(std::string_view text) { return std::string(needs_guard(text) ? "'" : "").append(text); }

std::string_view unguard_cell(std::string_view text) {
    const bool is_guarded =
        text.starts_with('\'') && (needs_guard(text.substr(1)) || was_guarded_by_first_release(text.substr(1)));
    return is_guarded ? text.substr(1) : text;
}

} // namespace plotc
