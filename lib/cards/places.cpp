#include "cards/places.hpp"

namespace plotc::cards {

LineColumn Places::position_of(FileId file, std::uint32_t offset) {
    return lines_.try_emplace(file, cards_.source(file).text).first->second.position_of(offset, ColumnUnit::Utf16);
}

std::uint32_t Places::line_of(Span span) {
    const rows::ScriptCard* card = cards_.card_at(span);
    const std::uint32_t line = position_of(span.file, span.begin).line;
    return card != nullptr ? line - position_of(span.file, card->text.begin).line
                           : line + cards_.source(span.file).lines_left_out_above;
}

JsonWriter& Places::begin(JsonWriter& json, Span span) {
    json.begin_object().key("file").string(cards_.path_of(span.file));
    if (const rows::ScriptCard* card = cards_.card_at(span)) {
        json.key("card").string(card->key);
    }
    return json.key("line").number(line_of(span));
}

} // namespace plotc::cards
