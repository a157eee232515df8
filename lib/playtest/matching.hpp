// Whether a line, an option or a command is the one that a statement names, and what was probably meant if none is.
#pragma once

#include "playtest/suite.hpp"
#include "plotc/interpreter.hpp"

namespace plotc::playtest {

/// Text in the form in which it is compared: NFC, and with plain spaces for those that only look the same.
std::string comparable(std::string text);

/// With its `Speaker: `, as a test can name it.
std::string spoken_text(const Line& line);
/// As `see` names it, without the `@`.
std::string command_text(const Bundle& bundle, const Command& command);

enum class Fit : std::uint8_t { None, Part, Whole };

Fit fit_of(const TestStep& step, const Line& line);
bool is_named_by(const TestStep& step, const Bundle& bundle, const Command& command);

/// The text that has the part most like `wanted`, if any is at all like it. Case is free.
std::optional<std::string> nearest_text(std::string_view wanted, std::span<const std::string> texts);

} // namespace plotc::playtest
