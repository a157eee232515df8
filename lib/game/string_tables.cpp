#include "game/string_tables.hpp"

#include "base/names.hpp"
#include "base/unicode.hpp"
#include "game/table_locks.hpp"
#include "plotc/markup.hpp"
#include "strings/sheet.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <set>
#include <tomcrypt.h>

namespace plotc {
namespace {

/// A line as Yarn Spinner's tables have it.
struct TableLine {
    std::string text;
    std::size_t values = 0;
    Span span;
};

/// The speaker is part of it, each value is `{0}` or the like, and only the escapes that markup reads are kept.
TableLine table_line_of(const SourceFile& file, const yarn::Script& script, const yarn::Statement& statement) {
    TableLine line{.span = {script.file, statement.text}};
    std::span<const yarn::Term> terms = statement.terms.of(script.terms);
    for (std::uint32_t at = statement.text.begin; at < statement.text.end; ++at) {
        if (file.text[at] == '{') {
            const auto hole = std::ranges::find(terms, yarn::Term::Is::Placeholder, &yarn::Term::is);
            line.text += fmt::format("{{{}}}", line.values++);
            at = hole->slice.end - 1;
            terms = {hole + 1, terms.end()};
            continue;
        }
        if (file.text[at] == '\\' && at + 1 < statement.text.end) {
            line.text += std::string_view("[]:").find(file.text[++at]) != std::string_view::npos ? "\\" : "";
        }
        line.text += file.text[at];
    }
    return line;
}

/// What a table remembers of the text that was translated: the start of its SHA-256.
std::string lock_of(std::string_view text) {
    hash_state state;
    std::array<unsigned char, 32> digest{};
    sha256_init(&state);
    sha256_process(&state, reinterpret_cast<const unsigned char*>(text.data()),
                   static_cast<unsigned long>(text.size()));
    sha256_done(&state, digest.data());
    return fmt::format("{:02x}{:02x}{:02x}{:02x}", digest[0], digest[1], digest[2], digest[3]);
}

/// The numbers of the `{0}` and the like in `text`.
std::set<std::string_view> values_in(std::string_view text) {
    std::set<std::string_view> numbers;
    for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
        const std::string_view number = take_while(text.substr(at + 1), is_digit);
        if (!number.empty() && text.substr(at + 1 + number.size()).starts_with('}')) {
            numbers.insert(number);
        }
    }
    return numbers;
}

/// Values are not known yet, so each is tried as a number.
std::optional<MarkupProblem> markup_problem_in(std::string text, std::string_view locale) {
    if (text.find('[') == std::string::npos) {
        return std::nullopt;
    }
    std::erase_if(text, [](char c) { return c == '{' || c == '}'; });
    std::optional<MarkupProblem> problem = read_markup(text, locale).problem;
    const bool depends_on_value =
        problem && (problem->is == MarkupProblem::Is::NoCase || problem->is == MarkupProblem::Is::NoForm);
    return depends_on_value ? std::nullopt : problem;
}

class TableChecker {
  public:
    TableChecker(const SourceFile& file, const StringTable& table, const NameMap<TableLine>& lines,
                 Diagnostics& diagnostics)
        : file_(file), table_(table), lines_(lines), diagnostics_(diagnostics) {}

    void run() {
        if (const std::optional<Unreadable>& cause = file_.unreadable) {
            warn(Rule::TranslationFile, {cause->offset, cause->offset}, cause->message, cause->help);
            return;
        }
        const std::vector<SheetRow> rows = read_sheet(file_.text, ',', true);
        const SheetRow titles = rows.empty() ? SheetRow() : rows.front();
        const auto column = [&](std::string_view title) {
            return static_cast<std::size_t>(std::ranges::find(titles, title, &SheetCell::text) - titles.begin());
        };
        const std::size_t id = column("id");
        const std::size_t text = column("text");
        const std::size_t lock = column("lock");
        if (std::max(id, text) == titles.size()) {
            warn(Rule::TranslationFile, file_.line_at(0), "this table lacks the column `id` or `text`",
                 "keep the first row as Yarn Spinner wrote it, and save the file with commas between its cells");
            return;
        }
        for (const SheetRow& row : std::span(rows).subspan(1)) {
            if (const auto bad = std::ranges::find_if(row, &SheetCell::is_misquoted); bad != row.end()) {
                warn(Rule::TranslationFile, bad->written, "the quotes of this cell do not pair up",
                     "put the whole cell between quotes, and write each quote inside it twice");
            } else if (row.size() > titles.size() && !row.back().text.empty()) {
                warn(Rule::TranslationFile, row.front().written, "this row has more cells than the table has columns",
                     "put quotes around a text that has a comma in it");
            } else if (row.size() > std::max(id, text) && !trim(row[text].text).empty()) {
                check_row(row[id], row[text], lock < std::min(row.size(), titles.size()) ? row[lock].text : "");
            }
        }
    }

  private:
    Diagnostic& warn(Rule rule, Slice slice, std::string message, std::string help) {
        Diagnostic& diagnostic = report(diagnostics_, rule, {table_.file, slice}, std::move(message));
        diagnostic.is_only_warning = true;
        return diagnostic.with_help(std::move(help));
    }

    void check_row(const SheetCell& id, const SheetCell& text, std::string_view lock) {
        const TableLine* line = lines_.find(id.text);
        if (const Slice* first = seen_.add(id.text, id.written)) {
            warn(Rule::TranslationFile, id.written, fmt::format("`{}` is in this table twice", id.text),
                 "keep one of the rows")
                .with_note({table_.file, *first}, "the first is here");
            return;
        }
        if (line == nullptr && !table_.has_all_scripts) {
            return;
        }
        if (line == nullptr) {
            warn(Rule::OrphanedTranslation, id.written, fmt::format("no line has the id `{}`", id.text),
                 fmt::format("if the line is still in the story, end it with `#{}`; if not, delete this row", id.text));
            return;
        }
        // A spreadsheet may have taken the lock for a number, and then it no longer tells anything.
        const bool has_lock = lock.size() == 8 && lock.find_first_not_of("0123456789abcdef") == std::string_view::npos;
        const bool is_marked = text.text.starts_with("(NEEDS UPDATE)");
        if (is_marked || (has_lock && lock != lock_of(line->text))) {
            warn(Rule::StaleTranslation, text.written,
                 is_marked ? fmt::format("this `{}` translation is marked as out of date, and players see the mark",
                                         table_.locale)
                           : fmt::format("the line has changed since this `{}` translation was made", table_.locale),
                 is_marked
                     ? "mend the translation, and take `(NEEDS UPDATE)` out"
                     : "press Update Existing Strings Files on the Yarn Project in Unity, and mend the translation")
                .with_note(line->span, "the line is now this");
        } else {
            check_text(text, *line);
        }
    }

    void check_text(const SheetCell& text, const TableLine& line) {
        const std::set<std::string_view> wanted = values_in(line.text);
        const std::set<std::string_view> given = values_in(text.text);
        std::vector<std::string_view> odd;
        std::ranges::set_symmetric_difference(wanted, given, std::back_inserter(odd));
        if (!odd.empty()) {
            warn(Rule::TranslationPlaceholder, text.written,
                 wanted.contains(odd.front()) ? fmt::format("this translation leaves out `{{{}}}`", odd.front())
                                              : fmt::format("the line has no value for `{{{}}}`", odd.front()),
                 "write `{0}` for the line's first value in braces, `{1}` for its second, and so on")
                .with_note(line.span, "the line is here");
        } else if (const std::optional<MarkupProblem> problem = markup_problem_in(text.text, table_.locale);
                   problem && !markup_problem_in(line.text, table_.locale)) {
            warn(Rule::UnbalancedMarkup, text.written, problem->message,
                 R"(keep the markup as the line has it; to show brackets, write `\[` and `\]`)")
                .with_note(line.span, "the line is here");
        }
    }

    const SourceFile& file_;
    const StringTable& table_;
    const NameMap<TableLine>& lines_;
    Diagnostics& diagnostics_;
    NameMap<Slice> seen_;
};

NameMap<TableLine> find_table_lines(const Sources& sources, std::span<const yarn::Script> scripts) {
    NameMap<TableLine> lines;
    for (const yarn::Script& script : scripts) {
        const SourceFile& file = sources[script.file];
        for (const yarn::Statement& statement : script.statements) {
            for (const Slice tag : statement.tags.of(script.tags)) {
                if (statement.is_prose() && file.view(tag).starts_with("line:")) {
                    lines.add(file.view(tag), table_line_of(file, script, statement));
                }
            }
        }
    }
    return lines;
}

} // namespace

NameMap<std::string> locks_of_lines(const Sources& sources, std::span<const yarn::Script> scripts) {
    const NameMap<TableLine> lines = find_table_lines(sources, scripts);
    NameMap<std::string> locks;
    for (std::size_t i = 0; i < lines.names().size(); ++i) {
        locks.add(lines.names()[i], lock_of(lines.values()[i].text));
    }
    return locks;
}

void check_string_tables(const Sources& sources, std::span<const yarn::Script> scripts,
                         std::span<const StringTable> tables, Diagnostics& diagnostics) {
    const NameMap<TableLine> lines =
        find_table_lines(sources, tables.empty() ? std::span<const yarn::Script>() : scripts);
    for (const StringTable& table : tables) {
        TableChecker(sources[table.file], table, lines, diagnostics).run();
    }
}

} // namespace plotc
