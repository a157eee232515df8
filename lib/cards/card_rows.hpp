// What a card lists: a row for each statement and each comment that stands alone, in any language.
#pragma once

#include "base/json_writer.hpp"
#include "edit/rows.hpp"
#include "edit/script_cards.hpp"

namespace plotc::cards {

struct Row {
    Slice text;             ///< Its line, without the indent.
    std::uint32_t line = 0; ///< Of the card's text.
    std::uint32_t depth = 0;
    Sigil sigil = Sigil::None;
    rows::RowGuard guard;
    rows::Content content;
    SpeakerId speaker = none<SpeakerId>;
    std::vector<std::string_view> tags;
    /// It is a plain link that ends an option or the node, so its arrow says all.
    bool is_arrow = false;
    /// The line of the row whose port its arrows leave. Without one, they leave the card's foot.
    std::optional<std::uint32_t> port;
    std::string borrowed; ///< The words of an option that is only a link.
};

/// In the order of the text.
std::vector<Row> rows_of(const rows::ScriptCards& cards, const rows::ScriptCard& card);
/// The last that starts at `offset` or before it; null if there is none.
const Row* row_at(std::span<const Row> all, std::uint32_t offset);

void write_row(JsonWriter& json, const rows::ScriptCards& cards, FileId file, const Row& row);

} // namespace plotc::cards
