#include "named_symbol.hpp"

#include "base/unicode.hpp"
#include "edit/rename.hpp"
#include "edit/uses.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project/assets.hpp"
#include "report/diff.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc::cli {
namespace {

std::string_view words_for_kind(const std::string& kind) {
    if (kind == "case" || kind == "assets") {
        return kind == "case" ? "enum case" : "asset type";
    }
    return kind;
}

/// Two locals, or two nodes, may have one name. That of a `var` is all there is to call it by, so it wins.
void prefer_full_names(const Compilation& compilation, const std::string& name, std::vector<Symbol>& symbols) {
    std::set<std::string_view> kinds;
    const auto is_exact = [&](Symbol symbol) { return full_symbol_name(compilation, symbol) == normal_name(name); };
    for (const Symbol symbol : symbols) {
        if (is_exact(symbol)) {
            kinds.insert(kind_in_words(compilation, symbol));
        }
    }
    std::erase_if(symbols, [&](Symbol symbol) {
        return !is_exact(symbol) && kinds.contains(kind_in_words(compilation, symbol));
    });
}

/// In git's own words, so that `git apply` takes it.
std::string diff_of_rename(const FileRename& rename) {
    return fmt::format("diff --git a/{0} b/{1}\nrename from {0}\nrename to {1}\n",
                       printable(files().shown_path(rename.from)), printable(files().shown_path(rename.to)));
}

std::string diff_of_change(const Project& project, const StoryChange& change) {
    std::string diff;
    std::vector<FileRename> renames = change.renames;
    for (const FileEdits& edits : change.edits) {
        std::string edited = unified_diff(project.sources, edits, output_paint());
        if (const auto rename = std::ranges::find(renames, project.files[edits.file].path, &FileRename::from);
            rename != renames.end()) {
            const std::size_t second_line = edited.find('\n') + 1;
            edited.replace(second_line, edited.find('\n', second_line) - second_line,
                           output_paint()(Paint::bold, "+++ b/" + printable(files().shown_path(rename->to))));
            diff += diff_of_rename(*rename);
            renames.erase(rename);
        }
        diff += edited;
    }
    for (const NewFile& file : change.new_files) {
        Sources empty;
        const FileId id = empty.add({files().shown_path(file.path)});
        const std::string added = unified_diff(empty, {id, {{{id, {}}, file.text}}}, output_paint());
        diff += output_paint()(Paint::bold, "--- /dev/null") + added.substr(added.find('\n'));
    }
    std::ranges::for_each(renames, [&](const FileRename& rename) { diff += diff_of_rename(rename); });
    return diff;
}

std::string list_changed_files(const Project& project, const StoryChange& change) {
    constexpr std::size_t most_renames = 5;
    std::string list;
    for (const FileEdits& edits : change.edits) {
        list += fmt::format("  changed {}\n", printable(project.sources[edits.file].path));
    }
    for (const NewFile& file : change.new_files) {
        list += fmt::format("  created {}\n", printable(files().shown_path(file.path)));
    }
    for (const FileRename& rename : std::span(change.renames).first(std::min(change.renames.size(), most_renames))) {
        list += fmt::format("  renamed {} to {}\n", printable(files().shown_path(rename.from)),
                            printable(files().shown_path(rename.to)));
    }
    if (change.renames.size() > most_renames) {
        list += fmt::format("  renamed {}\n", count_of(change.renames.size() - most_renames, "more file"));
    }
    return list;
}

std::string spell_notes(const Project& project, const StoryChange& change) {
    std::string text;
    for (const Note& note : change.notes) {
        std::string place;
        if (note.span.exists()) {
            const Span span = written_span(project, note.span);
            const Location location = locate(project.sources, std::span(&span, 1)).front();
            place = span.end == 0 ? fmt::format("{}: ", location.file)
                                  : fmt::format("{}:{}: ", location.file, location.line);
        }
        text += fmt::format("note: {}\n", printable(place + note.message));
    }
    return text;
}

} // namespace

Option kind_option(std::string& kind) {
    return {"--kind",
            &kind,
            "",
            "Which is meant, where several things have the name",
            {"node", "graph", "instance", "variable", "parameter", "speaker", "command", "function", "actor", "enum",
             "case", "assets", "animator", "id"}};
}

Option diff_option(bool& diff) { return {"--diff", &diff, "", "Only show what would change"}; }

Option break_saves_option(bool& breaks_saves) {
    return {"--break-saves", &breaks_saves, "", "Go ahead even if old saves cannot be kept"};
}

std::vector<NamedSymbols> find_named(const ProjectOptions& options, const std::string& name, const std::string& kind) {
    Request whole = options.request();
    whole.tests = TestUse::Check;
    whole.reads_game = whole.checks_game = true;
    std::vector<NamedSymbols> found;
    std::optional<Failure> lack;
    for (const Request& request : split_by_project(whole)) {
        const Compilation& compilation = keep_until_exit(compile(open(request)));
        try {
            found.push_back({&compilation, symbols_named(compilation, name, words_for_kind(kind))});
            prefer_full_names(compilation, name, found.back().symbols);
        } catch (const Failure& failure) {
            lack = lack ? lack : failure;
        }
    }
    if (found.empty()) {
        throw Failure(lack.value_or(Failure("there is no story here")));
    }
    return found;
}

Symbol only_symbol(const std::vector<NamedSymbols>& found, const std::string& name) {
    if (found.size() > 1) {
        throw Failure(fmt::format("{} projects here have something named `{}`", found.size(), name),
                      "give the folder or the .yarnproject of one as PATH");
    }
    const Compilation& compilation = *found.front().compilation;
    std::vector<Symbol> symbols = found.front().symbols;
    std::erase_if(symbols, [&](Symbol symbol) { return obstacle_to_rename(compilation, symbol).has_value(); });
    // A parameter can always be told by its node, as in `sell.cost`.
    const auto is_parameter = [](Symbol symbol) { return symbol.is == Symbol::Is::Parameter; };
    if (!std::ranges::all_of(symbols, is_parameter)) {
        std::erase_if(symbols, is_parameter);
    }
    if (symbols.size() <= 1) {
        return symbols.empty() ? found.front().symbols.front() : symbols.front();
    }
    std::vector<std::string> ways;
    for (const Symbol symbol : symbols) {
        const std::string full = full_symbol_name(compilation, symbol);
        const std::string_view kind = kind_in_words(compilation, symbol);
        const bool needs_kind = full == normal_name(name);
        ways.push_back(needs_kind ? fmt::format("{} --kind {}", full, kind == "asset type" ? "assets" : kind) : full);
    }
    throw Failure(fmt::format("{} things are named `{}`", symbols.size(), name), "pick from " + list_names(ways));
}

void deliver(const Compilation& compilation, const StoryChange& change, bool only_diff, const std::string& summary) {
    const Project& project = compilation.project;
    if (only_diff) {
        print(diff_of_change(project, change));
        print_aside(spell_notes(project, change));
        return;
    }
    stage_change(writer(), project, change);
    commit_files();
    print(printable(summary) + "\n" + list_changed_files(project, change) + spell_notes(project, change));
}

} // namespace plotc::cli
