#include "edit/rename.hpp"

#include "edit/uses.hpp"
#include "named_symbol.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct RenameOptions {
    ProjectOptions project;
    std::string old_name;
    std::string new_name;
    std::string kind;
    bool diff = false;
    bool breaks_saves = false;
};

Status run_rename(const RenameOptions& options) {
    const std::vector<NamedSymbols> found = find_named(options.project, options.old_name, options.kind);
    const Symbol symbol = only_symbol(found, options.old_name);
    const Compilation& compilation = *found.front().compilation;
    const StoryChange change = rename_symbol(compilation, symbol, options.new_name,
                                             options.breaks_saves ? SaveLosses::AreNoted : SaveLosses::AreRefused);
    deliver(compilation, change, options.diff,
            fmt::format("renamed the {} `{}` to `{}`", kind_in_words(compilation, symbol),
                        full_symbol_name(compilation, symbol), options.new_name));
    return Status::Clean;
}

} // namespace

Verb rename_verb() {
    const auto options = std::make_shared<RenameOptions>();
    std::vector<Option> described = options->project.describe(
        {kind_option(options->kind), diff_option(options->diff), break_saves_option(options->breaks_saves)});
    described.insert(described.begin(),
                     {{"OLD", &options->old_name, "NAME", "Its name now, such as `gold` or `inn.cellar`", {}, true},
                      {"NEW", &options->new_name, "NAME", "The name that it is to have", {}, true}});
    return {"rename",
            "Rename a node, variable, speaker or other name, and keep saves and translations",
            {"plotc rename gold coins story  Change every use, and write the `#was:` that saves need.",
             "plotc rename inn.cellar vault --diff  Show what renaming a node would change.",
             "plotc rename gate portal --kind graph  Rename the graph, and not the node of that name."},
            std::move(described),
            [options] { return run_rename(*options); }};
}

} // namespace plotc::cli
