// Creates the node that a link leads to. It is left empty, or with a TODO, so that a warning reminds the writer of it.
#include "base/paths.hpp"
#include "ide/mending.hpp"

#include <fmt/core.h>

namespace plotc::ide::mending {
namespace {

bool is_node_name(std::string_view name) {
    return is_name_part(first_point(name).value) && take_while(name, typing::is_place_part) == name;
}

/// The rule also covers ids, and links that cannot be read.
bool lacks_node(const Diagnostic& diagnostic) {
    const std::string_view message = diagnostic.message;
    return diagnostic.rule == Rule::DanglingLink &&
           (message.starts_with("no node ") || message.starts_with("no graph is ") ||
            message.ends_with("no node to go to") || message.find("` has no node named `") != std::string_view::npos);
}

/// Whether the link is all of an option, as in `* -> node`, which takes its words from the node's first line.
bool is_whole_option(const SourceFile& file, Span link) {
    const std::string_view before = trim(file.view({file.line_at(link.begin).begin, link.begin}));
    return before.starts_with("* ") && before.ends_with("->");
}

/// With the parameters that all the links to it need.
std::string header_of(const Mending& mending, std::string_view name) {
    GuessedInputs inputs;
    bool needs_words = false;
    for (const Finding& other : mending.compilation.findings) {
        const Span span = other.diagnostic.span;
        if (other.diagnostic.message == mending.diagnostic().message &&
            (span.file == mending.diagnostic().span.file || mending.marked().find('.') != std::string_view::npos)) {
            needs_words |= is_whole_option(mending.compilation.project.sources[span.file], span);
            inputs.add_use(arguments_after(mending.compilation, span).value_or(std::vector<GuessedInputs::Given>()));
        }
    }
    const std::string parameters = inputs.spelt(mending.compilation.story.bundle);
    return fmt::format("== {}{}\n{}", name, parameters == "()" ? "" : parameters,
                       needs_words ? "TODO: the words of the option\n" : "");
}

void add_node(Mending& mending, FileId file, std::string_view name, std::string_view lines) {
    const Project& project = mending.compilation.project;
    if (can_edit(project, file)) {
        const std::string place =
            file == mending.diagnostic().span.file ? "" : " in " + printable(file_name(project.sources[file].path));
        mending.fixes.push_back(
            {fmt::format("Create the node `{}`{}", name, place), {append_to(project.sources, file, lines)}});
    }
}

void add_graph(Mending& mending, std::string_view graph, std::string_view node) {
    if (std::optional<NewFile> file = is_node_name(graph)
                                          ? new_script(mending.compilation.project, mending.diagnostic().span.file,
                                                       graph, header_of(mending, node))
                                          : std::nullopt) {
        mending.fixes.push_back({fmt::format("Create {}.dlg, with the node `{}`", graph, node), {}, std::move(file)});
    }
}

} // namespace

void add_missing_node(Mending& mending) {
    if (!lacks_node(mending.diagnostic())) {
        return;
    }
    const Compilation& compilation = mending.compilation;
    const Span span = mending.diagnostic().span;
    const SourceFile& file = mending.file();
    const std::string_view link = file.view(without_quotes(file, span.slice()));
    if (file.language == Language::Yarn && mending.diagnostic().message.starts_with("no node is titled")) {
        // The title may have been computed, as in `{"Inn" + "Yard"}`.
        if (mending.diagnostic().message == fmt::format("no node is titled `{}`", link) && !link.empty() &&
            link.find_first_of("[]<>{}|: \t#$/") == std::string_view::npos && !file.path.ends_with(".yarnproject")) {
            add_node(mending, span.file, link, fmt::format("title: {}\n---\n===\n", link));
        }
        return;
    }
    const DottedName parts = split_at_dot(file, span.slice());
    const std::string_view name = file.view(parts.name);
    if (!is_node_name(name) || (!parts.owner.empty() && (name == "dlg" || name == "plot"))) {
        return;
    }
    const typing::Surroundings around = surroundings_at(compilation, span.file, span.begin);
    const std::string_view owner = parts.owner.empty() ? name : file.view(parts.owner);
    const std::string_view node = parts.owner.empty() ? "start" : name;
    if (const GraphId graph = around.graph_named(owner); graph != none<GraphId>) {
        if (const FileId home = around.names.graphs[graph].file;
            compilation.project.sources[home].language == Language::Dialogue) {
            add_node(mending, home, node, header_of(mending, node));
        }
    } else if (parts.owner.empty() && file.language == Language::Dialogue &&
               !tree_of(compilation, span.file)->nodes.empty()) {
        add_node(mending, span.file, name, header_of(mending, name));
    } else if (around.section != typing::Section::Test && around.section != typing::Section::Nowhere) {
        add_graph(mending, owner, node);
    }
}

} // namespace plotc::ide::mending
