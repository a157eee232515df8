#include "edit/rename.hpp"

#include "base/unicode.hpp"
#include "edit/beyond_scripts.hpp"
#include "edit/former_names.hpp"
#include "edit/new_name.hpp"
#include "edit/uses.hpp"
#include "edit/written_links.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

/// Where it is declared, or else first used. Nothing if the Story has no symbol for it, or it is built in.
Span home_of(const Story& story, Symbol symbol) {
    const std::vector<Span>& declared = story.declarations.at(raw(symbol.is));
    return symbol.index < declared.size() ? declared[symbol.index] : Span();
}

bool is_built_in(const Story& story, Symbol symbol) {
    if (symbol.is == Symbol::Is::Command) {
        return story.bundle.commands.contains(CommandId{symbol.index}) &&
               story.bundle.commands[CommandId{symbol.index}].built_in;
    }
    return symbol.is == Symbol::Is::Speaker && symbol.index < story.known_speakers && !home_of(story, symbol).exists();
}

/// The lines that compiling may not have read to their end: those with an error, and those that belong to one.
std::set<Span> doubtful_lines(const Compilation& compilation, const Proposal& proposal) {
    const Project& project = compilation.project;
    std::set<Span> lines;
    const auto line_at = [&](FileId file, std::uint32_t at) { return Span(file, project.sources[file].line_at(at)); };
    for (const Finding& finding : compilation.findings) {
        const Span span = finding.diagnostic.span;
        const SourceFile& file = project.sources[span.file];
        if ((file.language == Language::Other && !project.files[span.file].is_test) ||
            finding.severity != Severity::Error || info_of(finding.diagnostic.rule).severity != Severity::Error) {
            continue;
        }
        if (file.unreadable) {
            proposal.refuse(fmt::format("{} cannot be read, and may use the name", file.path), file.unreadable->help);
        }
        lines.insert(line_at(span.file, span.begin));
    }
    for (const Ast& ast : lines.empty() ? std::span<const Ast>() : compilation.asts) {
        std::ranges::for_each(ast.broken_lines, [&](Slice line) { lines.insert(line_at(ast.file, line.begin)); });
        for (const Declaration& declaration : ast.declarations) {
            if (lines.contains(line_at(ast.file, declaration.line.begin))) {
                std::ranges::for_each(declaration.items.of(ast.items),
                                      [&](const Item& item) { lines.insert(line_at(ast.file, item.name.begin)); });
            }
        }
    }
    return lines;
}

void refuse_hidden_uses(const Compilation& compilation, std::span<const Reference> uses, const Renaming& renaming,
                        const Proposal& proposal) {
    const std::set<Span> lines = doubtful_lines(compilation, proposal);
    if (lines.empty()) {
        return;
    }
    std::set<Span> understood;
    const auto add = [&](const Reference& each) { understood.insert(each.span); };
    std::ranges::for_each(compilation.story.references, add);
    std::ranges::for_each(compilation.suite.references, add);
    std::ranges::for_each(uses, add);
    for (const Span line : lines) {
        for (const Slice word : find_word(compilation.project.sources[line.file], line.slice(), renaming.old_name)) {
            if (!understood.contains({line.file, word})) {
                proposal.refuse(fmt::format("{} may use the name, and an error keeps plotc from telling",
                                            spell_place(compilation.project, line)),
                                "`plotc check` shows the error; mend that first");
            }
        }
    }
}

void replace_uses(const Compilation& compilation, std::span<const Reference> uses, const Renaming& renaming,
                  Proposal& proposal) {
    const Project& project = compilation.project;
    for (const Reference& use : uses) {
        const SourceFile& file = project.sources[use.span.file];
        if (file_extension(file.path) == ".cs") {
            continue; // The game's code is named in a note, and never written.
        }
        const bool needs_quotes = use.is == Symbol::Is::Speaker && use.role == NameRole::Declares &&
                                  !is_plain_speaker_name(renaming.new_name) &&
                                  !file.view({0, use.span.begin}).ends_with('"');
        proposal.edits.push_back(
            {use.span, needs_quotes ? fmt::format("\"{}\"", renaming.new_name) : renaming.new_name});
    }
}

/// A test may leave out the graph of a node only while nothing else has that name.
void qualify_nodes_in_tests(const Compilation& compilation, const Renaming& renaming, Proposal& proposal) {
    const Bundle& bundle = compilation.story.bundle;
    const Symbol symbol = renaming.symbol;
    if (symbol.is != Symbol::Is::Node && symbol.is != Symbol::Is::Instance) {
        return;
    }
    const bool is_shared = std::ranges::count(bundle.nodes, renaming.new_name, &Node::name) > 0 ||
                           compilation.story.names.instances.find(renaming.new_name) != nullptr;
    for (const Reference& use : is_shared ? compilation.suite.references : std::vector<Reference>()) {
        if (!is_bare_node(compilation, use)) {
            continue;
        }
        const Node& node = bundle.nodes[NodeId{use.index}];
        if (use.symbol() == symbol || node.name == renaming.new_name) {
            const bool is_graph_renamed = symbol == Symbol{Symbol::Is::Instance, raw(node.graph)};
            proposal.edits.push_back({{use.span.file, {use.span.begin, use.span.begin}},
                                      (is_graph_renamed ? renaming.new_name : bundle.name_of(node.graph)) + "."});
        }
    }
}

/// A .plot has no `dialogue` line, so its name is that of its file.
void rename_plot_file(const Compilation& compilation, const Renaming& renaming, Proposal& proposal) {
    const Project& project = compilation.project;
    const Span home = home_of(compilation.story, renaming.symbol);
    if (renaming.symbol.is != Symbol::Is::Instance || project.sources[home.file].language != Language::Plot) {
        return;
    }
    const std::string& from = project.files[home.file].path;
    const std::string_view ending = file_name(from).substr(file_stem(from).size());
    const std::string to = child_path(parent_path(from), renaming.new_name + std::string(ending));
    rename_file(*project.file_system, from, to, proposal);
    if (caseless_path(from) != caseless_path(to)) {
        require_in_project(compilation, to, proposal);
    }
}

} // namespace

std::optional<Failure> obstacle_to_rename(const Compilation& compilation, Symbol symbol) {
    const Project& project = compilation.project;
    const Story& story = compilation.story;
    const auto obstacle = [&](std::string_view reason, std::string help) {
        return Failure(fmt::format("`{}` cannot be renamed: {}", full_symbol_name(compilation, symbol), reason),
                       std::move(help));
    };
    const Span home = home_of(story, symbol);
    if (symbol.is == Symbol::Is::Id) {
        return obstacle("saves, translations and recordings know a line by its id", "players never see it, so keep it");
    }
    if (is_built_in(story, symbol)) {
        return obstacle("it is built in", symbol.is == Symbol::Is::Speaker
                                              ? "declare it with `player` or `npc`, and then it can be"
                                              : "only the story's own names can be");
    }
    if (home.exists() && project.files[home.file].is_generated) {
        return obstacle(fmt::format("it comes from {}, and plotc never writes a Unity asset",
                                    project.file_system->shown_path(project.files[home.file].path)),
                        "rename it in Unity, or first turn the asset into a script with `plotc import`");
    }
    if (symbol.is == Symbol::Is::Node && project.sources[home.file].language == Language::Plot) {
        return obstacle("the one node of a .plot is always `start`", "rename its graph instead");
    }
    if (symbol.is == Symbol::Is::Node && story.nodes[NodeId{symbol.index}].is_in_group) {
        return obstacle("it is one of a group of nodes that share a title", "rename the title");
    }
    if (symbol.is == Symbol::Is::Speaker && story.name_of(symbol).find('{') != std::string_view::npos) {
        return obstacle("this speaker's name is computed in play", "rename the variable in it");
    }
    if (symbol_name(compilation, symbol).empty()) {
        return Failure("this has no name to change");
    }
    return std::nullopt;
}

StoryChange rename_symbol(const Compilation& compilation, Symbol symbol, std::string_view new_name, SaveLosses losses) {
    if (const std::optional<Failure> obstacle = obstacle_to_rename(compilation, symbol)) {
        throw Failure(*obstacle);
    }
    const Renaming renaming{symbol, symbol_name(compilation, symbol), read_new_name(compilation, symbol, new_name)};
    Proposal proposal{fmt::format("the {} `{}` cannot be renamed to `{}`", kind_in_words(compilation, symbol),
                                  full_symbol_name(compilation, symbol), printable(renaming.new_name)),
                      losses, renaming};
    require_free_name(compilation, renaming, proposal);
    const std::vector<Reference> uses = uses_of(compilation, symbol);
    refuse_hidden_uses(compilation, uses, renaming, proposal);
    qualify_nodes_in_tests(compilation, renaming, proposal);
    replace_uses(compilation, uses, renaming, proposal);
    record_former_name(compilation, proposal);
    rename_plot_file(compilation, renaming, proposal);
    rename_recordings(compilation, renaming, proposal);
    note_what_game_must_change(compilation, renaming, uses, proposal);
    return prove_proposal(compilation, std::move(proposal));
}

} // namespace plotc
