#pragma once

#include <stdexcept>
#include <string>

namespace plotc {

/// What stops a command with status 2: wrong usage, bad configuration, or a file that cannot be read or written.
struct Failure : std::runtime_error {
    explicit Failure(const std::string& message, std::string advice = "")
        : std::runtime_error(message), help(std::move(advice)) {}
    std::string help;
};

} // namespace plotc
