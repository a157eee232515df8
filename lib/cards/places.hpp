// From the compiler's spans to the visual editor's places: a file, a card, and a line of that.
#pragma once

#include "base/json_writer.hpp"
#include "base/line_index.hpp"
#include "edit/script_cards.hpp"

namespace plotc::cards {

/// It indexes a file's lines when it is first asked about that file, so make one for each answer.
class Places {
  public:
    explicit Places(const Compilation& compilation) : cards_(compilation) {}

    const rows::ScriptCards& cards() const { return cards_; }
    /// In UTF-16 units, and in lines of the file.
    LineColumn position_of(FileId file, std::uint32_t offset);
    /// Of its card or, outside any, of its file.
    std::uint32_t line_of(Span span);

    /// A `Place`.
    void write(JsonWriter& json, Span span) { begin(json, span).end(); }
    /// The same, left open for more members.
    JsonWriter& begin(JsonWriter& json, Span span);

  private:
    rows::ScriptCards cards_;
    std::map<FileId, LineIndex> lines_;
};

} // namespace plotc::cards
