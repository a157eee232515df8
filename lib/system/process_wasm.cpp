#include "base/failure.hpp"
#include "system/node_host.hpp"
#include "system/process.hpp"

#include <fmt/core.h>

namespace plotc::platform {

std::optional<Finished> run_program(std::span<const std::string> command, std::string_view input) {
    std::string words;
    for (const std::string& word : command) {
        words.append(word).append(1, '\0');
    }
    const bool has_run = node::run_program(words.data(), words.size(), input.data(), input.size()) >= 0;
    const std::string ending = node::reply();
    if (!has_run && ending == "ENOENT") {
        return std::nullopt;
    }
    if (!has_run) {
        throw Failure(fmt::format("cannot run {}: {}", command.front(), ending));
    }
    const auto output_of = [](int stream) {
        node::program_output(stream);
        return node::reply();
    };
    return Finished{ending == "status 0", ending, output_of(1), output_of(2)};
}

bool open_in_browser(const std::string& address) { return node::open_in_browser(address.data(), address.size()); }

} // namespace plotc::platform
