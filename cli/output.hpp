// All printing. Reports go to standard output; logs and asides go to standard error.
#pragma once

#include "report/formats.hpp"

namespace plotc::cli {

/// Once the reader has gone, as after `| head`, this does nothing: the work and the status stay as they would be.
/// Any other failure, such as a full disk, throws Failure.
void print(std::string_view text);
void flush_output();
bool is_output_closed();

void print_aside(std::string_view text);

/// Colour only on a terminal, and not with NO_COLOR.
Paint output_paint();
Paint aside_paint();

enum class LogLevel : std::uint8_t { Quiet, Normal, Verbose };
void set_log_level(LogLevel level);
LogLevel log_level();

void log_detail(std::string_view message);
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_failure(std::string_view message, std::string_view help);

} // namespace plotc::cli
