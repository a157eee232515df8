#pragma once

namespace plotc::cli {

/// If standard error is a terminal, shows there what is going on once the work has taken a second.
void start_ticker();
/// Wipes the line and shows no more. Anything that prints calls this first.
void stop_ticker();

} // namespace plotc::cli
