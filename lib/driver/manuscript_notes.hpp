// What plotc itself says in a manuscript, between the story's words.
#pragma once

#include "draw/manuscript.hpp"
#include "driver/outline.hpp"

namespace plotc {

Phrase note_phrase(std::string text);
/// On one line.
Phrase code_phrase(std::string_view written);

void add_guard_phrases(OutlinedStatement::Test test, bool once, std::string_view condition, Passage& passage);
/// For a link to `end_node` or `return_node`.
Phrase ending_note(NodeId to);
Phrase group_note(OutlinedStatement::Member members, Order order, const GraphDialect& dialect);

} // namespace plotc
