// The two sides of playing in a terminal: the events that are printed, and what the player answers at a menu.
#pragma once

#include "plotc/interpreter.hpp"

namespace plotc::cli {

void print_event(const Bundle& bundle, const Event& event, bool as_json);

/// Prints the prompt, and gives the next line of standard input, trimmed. Nothing if the player is done.
std::optional<std::string> prompt();

/// The index, from 0, that `answer` names in a menu of `count` options. No answer takes an only option.
std::optional<std::size_t> option_in_answer(std::string_view answer, std::size_t count);

/// `numbers` are those of `--choose` that no menu came to.
void warn_of_unused_choices(std::span<const std::uint64_t> numbers);

} // namespace plotc::cli
