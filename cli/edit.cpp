#include "files.hpp"
#include "output.hpp"
#include "serve/edit_server.hpp"
#include "system/process.hpp"
#include "ticker.hpp"
#include "verb.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct EditOptions {
    std::string path = ".";
    std::optional<std::string> port;
    bool stays_closed = false;
};

Status run_edit(const EditOptions& options) {
    stop_ticker();
    const std::uint64_t port = options.port ? parse_count("--port", *options.port, 0) : 0;
    if (port > UINT16_MAX) {
        throw Failure(fmt::format("there is no port {}", port), "give `--port` a number up to 65535");
    }
    const std::string path = files().stored_path(files().absolute_path(portable_path(options.path)));
    const FileKind kind = files().kind_of(path);
    if (kind != FileKind::Folder && kind != FileKind::File) {
        throw Failure(fmt::format("there is no folder or script {}", options.path),
                      "to start a new story, make an empty folder and name that");
    }
    const auto announce = [&](const std::string& address) {
        print(address + "\n");
        flush_output();
        const bool has_opened = !options.stays_closed && platform::open_in_browser(address);
        log_info(fmt::format("{}; every change is saved at once, and Ctrl-C stops the editor",
                             has_opened ? "if no browser opens, open that address in one"
                                        : "open that address in a browser"));
    };
    serve::serve_editor({kind == FileKind::Folder ? path : parent_path(path), kind == FileKind::Folder ? "" : path,
                         static_cast<std::uint16_t>(port), announce, [] { commit_files(); }},
                        writer());
}

} // namespace

Verb edit_verb() {
    const auto options = std::make_shared<EditOptions>();
    return {"edit",
            "Write the story as cards and arrows, in a browser",
            {"plotc edit  Open the story in this folder, or start one there.",
             "plotc edit story/inn.dlg --no-open  Only print the address, which opens at that file."},
            {{"path", &options->path, "PATH", "A story's folder, or one of its scripts; this folder by default"},
             {"--port", &options->port, "N", "The port of 127.0.0.1 to listen on; any free one by default"},
             {"--no-open", &options->stays_closed, "", "Do not open a browser"}},
            [options] { return run_edit(*options); }};
}

} // namespace plotc::cli
