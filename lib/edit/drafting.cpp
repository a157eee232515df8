#include "edit/drafting.hpp"

#include "base/line_index.hpp"
#include "base/unicode.hpp"

#include <fmt/core.h>
#include <numeric>

namespace plotc::rows {
namespace {

void require_writable(const ScriptCards& cards, const CardFile& file) {
    if (cards.compilation.project.files[file.id].is_generated) {
        throw Failure(fmt::format("{} is a Unity asset, which plotc only reads", file.path),
                      "`plotc import` makes a script of it");
    }
    if (const std::optional<Unreadable>& cause = cards.source(file.id).unreadable) {
        throw Failure(fmt::format("{} cannot be changed, because {}", file.path, cause->message), cause->help);
    }
}

const ScriptCard& card_with_rows(const ScriptCards& cards, const std::string& key) {
    const ScriptCard& card = writable_card(cards, key);
    if (cards.source(card.file).language == Language::Yarn) {
        throw Failure("a Yarn script is changed as text", "open the node's text");
    }
    return card;
}

} // namespace

Drafted drafted(std::string label, Edit edit) {
    const Span anchor = edit.span;
    const std::string_view text = edit.replacement;
    const std::uint32_t lines_down = count_line_ends(text.substr(0, text.find_first_not_of("\r\n")));
    return {std::move(label), {std::move(edit)}, anchor, lines_down};
}

const CardFile& writable_file(const ScriptCards& cards, const std::string& path) {
    const CardFile* file = cards.find_file(path);
    if (file == nullptr) {
        throw Clash(fmt::format("{} is not a script of this story", path));
    }
    require_writable(cards, *file);
    return *file;
}

const ScriptCard& writable_card(const ScriptCards& cards, const std::string& key) {
    const ScriptCard* card = cards.find_card(key);
    if (card == nullptr) {
        throw Clash(fmt::format("the node `{}` is no longer there", key));
    }
    require_writable(cards, *cards.find_file(card->file));
    return *card;
}

Slice find_row(const ScriptCards& cards, const RowRef& row) {
    const ScriptCard& card = writable_card(cards, row.card);
    const SourceFile& file = cards.source(card.file);
    std::vector<Slice> matches;
    std::uint32_t number = 0;
    for (const std::string_view whole : split_lines(file.view(card.text))) {
        const std::string_view line = whole.substr(0, whole.find_first_of("\r\n"));
        if (line == row.source && number == row.line) {
            return file.slice_of(line);
        }
        matches.insert(matches.end(), line == row.source ? 1 : 0, file.slice_of(line));
        ++number;
    }
    if (matches.size() != 1) {
        throw Clash("this line has been changed by something else");
    }
    return matches.front();
}

OpenCard::OpenCard(const ScriptCards& all, const std::string& key)
    : cards(all), card(card_with_rows(all, key)),
      lines(all.source(card.file), *all.find_file(card.file)->ast, card.syntax), reader(all, card) {}

NodeLines::Index OpenCard::statement(const RowRef& row) const {
    const std::optional<NodeLines::Index> index =
        row.card == card.key ? lines.statement_on(find_row(cards, row)) : std::nullopt;
    if (!index) {
        throw Failure("this line can be changed only as text");
    }
    return *index;
}

Edit difference(const SourceFile& file, FileId id, std::string_view text) {
    const std::vector<std::string_view> before = split_lines(file.text);
    const std::vector<std::string_view> after = split_lines(text);
    const auto [old_first, new_first] = std::ranges::mismatch(before, after);
    const auto [old_last, new_last] = std::mismatch(before.rbegin(), std::make_reverse_iterator(old_first),
                                                    after.rbegin(), std::make_reverse_iterator(new_first));
    const auto add_size = [](std::size_t sum, std::string_view line) { return sum + line.size(); };
    const std::size_t start = std::accumulate(before.begin(), old_first, std::size_t{0}, add_size);
    const std::size_t end = std::accumulate(before.rbegin(), old_last, std::size_t{0}, add_size);
    return {{id, file.slice_of(std::string_view(file.text).substr(start, file.text.size() - end - start))},
            std::string(text.substr(start, text.size() - end - start))};
}

Edit appending(const SourceFile& file, FileId id, const std::string& lines) {
    const std::size_t last = file.text.find_last_not_of(" \t\r\n");
    const std::uint32_t at = last == std::string::npos ? 0 : file.line_at(static_cast<std::uint32_t>(last)).end;
    return {{id, {at, at}}, as_lines_of(file, at == 0 ? lines + "\n" : "\n\n" + lines)};
}

} // namespace plotc::rows
