#include "files.hpp"
#include "lsp/server.hpp"
#include "output.hpp"
#include "system/platform.hpp"
#include "ticker.hpp"
#include "verb.hpp"

namespace plotc::cli {
namespace {

Status run_lsp() {
    stop_ticker();
    if (platform::is_terminal(platform::Stream::Input)) {
        log_info("this is for an editor to start and to talk to; press Ctrl-C to stop it");
    }
    // The protocol asks for status 1 if the editor leaves without a shutdown.
    return lsp::serve(PLOTC_VERSION, writer()) ? Status::Clean : Status::Findings;
}

} // namespace

Verb lsp_verb() {
    const auto uses_stdio = std::make_shared<bool>();
    return {"lsp",
            "Help an editor as you type, by the Language Server Protocol",
            {"plotc lsp  Serve the editor that started it, on standard input and output."},
            {{"--stdio", uses_stdio.get(), "", "Changes nothing; some editors always add it"}},
            [uses_stdio] { return run_lsp(); }};
}

} // namespace plotc::cli
