#include "driver/manuscript_notes.hpp"

#include "base/unicode.hpp"

namespace plotc {

Phrase note_phrase(std::string text) { return {Phrase::Is::Note, std::move(text)}; }

Phrase code_phrase(std::string_view written) {
    std::string text(trim(written));
    std::erase(text, '\r');
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return {Phrase::Is::Code, std::move(text)};
}

void add_guard_phrases(OutlinedStatement::Test test, bool once, std::string_view condition, Passage& passage) {
    if (test == OutlinedStatement::Test::None) {
        return;
    }
    passage.phrases.push_back(note_phrase(test == OutlinedStatement::Test::Else     ? "Otherwise"
                                          : test == OutlinedStatement::Test::ElseIf ? "Otherwise, if"
                                          : !once                                   ? "If"
                                          : condition.empty()                       ? "Only once"
                                                                                    : "Only once, if"));
    if (!condition.empty()) {
        passage.phrases.push_back(code_phrase(condition));
    }
    passage.phrases.push_back(note_phrase(":"));
}

Phrase ending_note(NodeId to) { return note_phrase(to == end_node ? "The conversation ends." : "This scene is over."); }

Phrase group_note(OutlinedStatement::Member members, Order order, const GraphDialect& dialect) {
    if (members == OutlinedStatement::Member::Option) {
        return note_phrase("The player chooses:");
    }
    switch (order) {
    case Order::Sequence: return note_phrase("One of these, in sequence, staying on the last:");
    case Order::Cycle: return note_phrase("One of these, in a cycle:");
    case Order::Shuffle: return note_phrase("One of these, shuffled:");
    case Order::Random: break;
    }
    return note_phrase(dialect.picks_by_saliency ? "One of these:" : "One of these, at random:");
}

} // namespace plotc
