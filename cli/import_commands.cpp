#include "import_commands.hpp"

#include "edit/rewrite.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project_options.hpp"
#include "yarn/draft.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

std::string draft_path(const std::string& output, bool force) {
    const std::string extension = files().kind_of(output) == FileKind::Folder ? "" : file_extension(output);
    if (extension != ".dlg" && (!extension.empty() || files().kind_of(output) == FileKind::File)) {
        throw Failure(fmt::format("declarations cannot be written to {}", output),
                      "give `-o` a .dlg file beside the scripts, or their folder");
    }
    std::string path = extension.empty() ? join_path(output, "commands.dlg") : output;
    if (!force && files().kind_of(path) != FileKind::Missing) {
        throw Failure(fmt::format("{} exists already, so nothing was written", path),
                      "give `-o` another file for the commands that it lacks, or add `--force` to draft it anew");
    }
    return path;
}

} // namespace

Status import_commands(const Request& request, const std::string& output, bool force) {
    const std::string path = output.empty() || output == "-" ? "" : draft_path(output, force);
    Project project = open(request);
    for (const FileId id : project.files.ids()) {
        if (!path.empty() && project.files[id].path == files().absolute_path(path)) {
            project.sources[id].text.clear(); // What it declares is about to be replaced.
        }
    }
    const Compilation compilation = compile(std::move(project));
    if (compilation.yarn_scripts.empty()) {
        throw Failure(fmt::format("no Yarn script was found in {}", request.paths.front()),
                      "give a .yarnproject, or a folder of .yarn files");
    }
    const yarn::Draft draft =
        yarn::draft_commands(compilation.project.sources, compilation.yarn_scripts, compilation.story,
                             compilation.project.yarn_definitions, compilation.project.host);
    if (std::ranges::any_of(compilation.asts, [](const Ast& ast) { return !ast.broken_lines.empty(); })) {
        log_warning("some lines cannot be read, and their commands are left out; `plotc check` shows them");
    }
    if (!draft.undeclarable.empty()) {
        log_warning(fmt::format("a .dlg file cannot declare {}; to have them checked, list them in a .ysls.json file",
                                list_names(draft.undeclarable)));
    }
    if (!draft.lacking.empty()) {
        log_warning(fmt::format("the game has no {}, so that is left out; `plotc check` shows where it is used",
                                list_names(draft.lacking)));
    }
    if (draft.commands + draft.functions == 0) {
        log_info("there is no command to declare");
    } else if (path.empty()) {
        print(draft.text);
    } else {
        stage_new_script(writer(), path, draft.text, force);
        commit_files();
        log_info(fmt::format("wrote {}: {}{}", path, count_of(draft.commands, "command"),
                             draft.functions > 0 ? " and " + count_of(draft.functions, "function") : ""));
    }
    return Status::Clean;
}

} // namespace plotc::cli
