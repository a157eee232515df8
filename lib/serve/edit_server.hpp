// `plotc edit`: the visual editor, served to a browser on this computer.
//
// It is the language server's Canvas with the disk for its buffers. The app posts JSON-RPC to `rpc`, and asks `version`
// a few times a second whether anything has changed, which also tells it when the server has gone. Every address starts
// with a random token, and no request names a file by anything but its place in the story.
#pragma once

#include "system/file_writer.hpp"

namespace plotc::serve {

inline constexpr std::size_t max_request_bytes = std::size_t{16} << 20U;

struct EditSettings {
    std::string folder;     ///< Absolute.
    std::string first_file; ///< Likewise; the script to open at, or empty.
    std::uint16_t port = 0; ///< With 0, the system picks one.
    /// Is called once the address answers.
    std::function<void(const std::string& address)> on_ready;
    /// Writes what the writer has been given. Throws a Failure.
    std::function<void()> commit;
};

/// It serves until the process is ended. Throws a Failure if it cannot start.
[[noreturn]] void serve_editor(const EditSettings& settings, FileWriter& writer);

} // namespace plotc::serve
