// Running another program. No shell is involved, so nothing in an argument or a script can become a command.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace plotc::platform {

struct Finished {
    bool succeeded = false;
    std::string ending; ///< "status 1" or "signal 11".
    std::string output;
    std::string errors;
};

/// Runs `command[0]`, found on PATH, with `input` as its standard input, and waits for it. Gives nothing if there is
/// no such program. Safe to call from several threads. Throws Failure.
std::optional<Finished> run_program(std::span<const std::string> command, std::string_view input);

/// Hands an `http:` address to the user's browser, and does not wait. False if there was nothing to hand it to.
bool open_in_browser(const std::string& address);

} // namespace plotc::platform
