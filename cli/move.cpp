#include "edit/move.hpp"

#include "edit/uses.hpp"
#include "files.hpp"
#include "named_symbol.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct MoveOptions {
    ProjectOptions project;
    std::string node;
    std::string file;
    bool diff = false;
    bool breaks_saves = false;
};

Status run_move(const MoveOptions& options) {
    const std::vector<NamedSymbols> found = find_named(options.project, options.node, "node");
    const Symbol symbol = only_symbol(found, options.node);
    const Compilation& compilation = *found.front().compilation;
    const std::string path = files().absolute_path(options.file);
    const StoryChange change = move_node(compilation, NodeId{symbol.index}, path,
                                         options.breaks_saves ? SaveLosses::AreNoted : SaveLosses::AreRefused);
    deliver(compilation, change, options.diff,
            fmt::format("moved `{}` to {}", full_symbol_name(compilation, symbol), files().shown_path(path)));
    return Status::Clean;
}

} // namespace

Verb move_verb() {
    const auto options = std::make_shared<MoveOptions>();
    std::vector<Option> described =
        options->project.describe({diff_option(options->diff), break_saves_option(options->breaks_saves)});
    described.insert(described.begin(),
                     {{"NODE", &options->node, "NAME", "The node, such as `cellar` or `inn.cellar`", {}, true},
                      {"FILE", &options->file, "FILE", "The script to put it in, which is made if need be", {}, true}});
    return {"move",
            "Move a node to another file, mend the links, and keep saves and translations",
            {"plotc move inn.cellar story/cellar.dlg story  Give the node a file of its own.",
             "plotc move cellar rooms.dlg --diff  Show what that would change."},
            std::move(described),
            [options] { return run_move(*options); }};
}

} // namespace plotc::cli
