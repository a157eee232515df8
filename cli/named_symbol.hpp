// What `rename`, `move` and `refs` share: finding what a typed name means, and showing or writing a change.
#pragma once

#include "edit/story_change.hpp"
#include "project_options.hpp"

namespace plotc::cli {

struct NamedSymbols {
    const Compilation* compilation = nullptr; ///< It is kept until the process ends.
    std::vector<Symbol> symbols;
};

Option kind_option(std::string& kind);
Option diff_option(bool& diff);
Option break_saves_option(bool& breaks_saves);

/// For each project under the paths that has the name. Throws a Failure if none has. `kind` is as `--kind` gives it.
std::vector<NamedSymbols> find_named(const ProjectOptions& options, const std::string& name, const std::string& kind);

/// Throws a Failure that says how to tell them apart, unless there is just one.
Symbol only_symbol(const std::vector<NamedSymbols>& found, const std::string& name);

/// With `only_diff`, prints the change; otherwise writes it and prints `summary`. Either way it gives the notes.
void deliver(const Compilation& compilation, const StoryChange& change, bool only_diff, const std::string& summary);

} // namespace plotc::cli
