#include "edit/import_assets.hpp"
#include "files.hpp"
#include "import_commands.hpp"
#include "output.hpp"
#include "verb.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct ImportOptions {
    std::vector<std::string> paths;
    std::string output;
    std::optional<std::string> config;
    bool force = false;
    bool commands = false;
};

Status run_import(const ImportOptions& options) {
    if (options.commands) {
        Request request{&files(), options.paths.empty() ? std::vector<std::string>{"."} : options.paths,
                        options.config};
        request.reads_game = true;
        return import_commands(request, options.output, options.force);
    }
    if (options.paths.empty() || options.output.empty()) {
        throw Failure(options.paths.empty() ? "`import` needs the assets to convert"
                                            : "`import` needs `-o`, the folder to write the scripts to",
                      "write it as in `plotc import Assets/Dialogue -o story`");
    }
    const std::vector<ImportedScript> scripts =
        stage_import(writer(), {options.paths, options.output, options.config, options.force},
                     [](std::string_view remark, bool is_warning) { (is_warning ? log_warning : log_detail)(remark); });
    commit_files();
    for (const ImportedScript& script : scripts) {
        log_info(script.lines ? fmt::format("wrote {}: {}", script.path, count_of(*script.lines, "line"))
                              : "wrote " + script.path);
        std::ranges::for_each(script.doubts, log_warning);
    }
    log_info("next: plotc check " + options.output);
    return Status::Clean;
}

} // namespace

Verb import_verb() {
    const auto options = std::make_shared<ImportOptions>();
    return {"import",
            "Convert Unity dialogue assets to scripts, or declare a Yarn story's commands",
            {"plotc import Assets/Guard.asset -o story  Write story/Guard.dlg.",
             "plotc import Assets/Dialogue -o story --force  Convert every dialogue in a folder, over earlier results.",
             "plotc import --commands Dialogue -o Dialogue/commands.dlg  Draft the commands that Yarn scripts use."},
            {{"PATH", &options->paths, "PATH", "Dialogue assets or their folders; with --commands, a Yarn project"},
             {"-o,--output", &options->output, "DIR", "The folder to write to; with --commands it may be a .dlg file"},
             {"--commands", &options->commands, "", "Draft declarations of the commands that Yarn scripts use"},
             {"--force", &options->force, "", "Overwrite scripts that exist"},
             {"--config", &options->config, "FILE", "The plotc.toml to use, in place of the nearest one"}},
            [options] { return run_import(*options); }};
}

} // namespace plotc::cli
