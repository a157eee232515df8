#include "edit/former_names.hpp"

#include "sema/tags.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// A line that can end in tags.
struct TaggedLine {
    FileId file{};
    Slice line;
    Slice tags;
};

const Ast& ast_of(const Compilation& compilation, FileId file) {
    return *std::ranges::lower_bound(compilation.asts, file, {}, &Ast::file);
}

/// The declaration or the `==` line that holds `name`.
std::optional<TaggedLine> line_around(const Compilation& compilation, Span name) {
    const Ast& ast = ast_of(compilation, name.file);
    const auto holds_it = [&](Slice line) { return line.begin <= name.begin && name.end <= line.end; };
    if (const auto found = std::ranges::find_if(ast.declarations, holds_it, &Declaration::line);
        found != ast.declarations.end()) {
        return TaggedLine{name.file, found->line, found->tags};
    }
    const auto node = std::ranges::find_if(ast.nodes, holds_it, &NodeSyntax::line);
    return node != ast.nodes.end() ? std::optional(TaggedLine{name.file, node->line, node->tags}) : std::nullopt;
}

/// Takes off the tags whose former name `is_idle`, with any edit in them, and adds those of `added` that it lacks.
void retag(const SourceFile& file, const TaggedLine& line, const std::function<bool(const std::string&)>& is_idle,
           std::vector<std::string> added, Edits& edits) {
    for (const std::string_view tag : split_tags(file.view(line.tags))) {
        const std::optional<std::string_view> former = tag_value(tag, "was:");
        if (former && is_idle(normal_name(*former))) {
            const Slice whole = tag_slice(file, tag);
            const std::string_view before = trim_end(file.view({line.line.begin, whole.begin}), is_gap);
            const std::string_view after = trim_start(file.view({whole.end, line.line.end}), is_gap);
            // The wider gap before the first tag of a declaration stays, for the next.
            const bool keeps_gap = !after.empty() && !before.starts_with("==");
            const Span gone(line.file, keeps_gap ? Slice{whole.begin, file.slice_of(after).begin}
                                                 : Slice{file.slice_of(before).end, whole.end});
            std::erase_if(edits, [&](const Edit& edit) { return overlap(edit.span, gone); });
            edits.push_back({gone, ""});
        } else if (former) {
            std::erase(added, normal_name(*former));
        }
    }
    for (const std::string& name : added) {
        edits.push_back({{line.file, {line.line.end, line.line.end}}, " #was:" + name});
    }
}

/// A graph that is named after its file takes another name with a `dialogue` line, and the file stays as it is.
void add_dialogue_line(const Compilation& compilation, FileId id, const Renaming& renaming, Edits& edits) {
    const SourceFile& file = compilation.project.sources[id];
    const std::string_view line_end = line_end_of(file);
    const bool joins_declarations = !ast_of(compilation, id).declarations.empty() && !file.text.starts_with("//");
    const bool needs_gap = !joins_declarations && !file.line_at(0).empty();
    edits.push_back({{id, {}},
                     fmt::format("dialogue {}  #was:{}{}{}", renaming.new_name, renaming.old_name, line_end,
                                 needs_gap ? line_end : "")});
}

} // namespace

const NodeSyntax& header_of(const Compilation& compilation, NodeId node) {
    const Story& story = compilation.story;
    const GraphId graph = story.bundle.nodes[node].graph;
    return ast_of(compilation, story.names.graphs[graph].file)
        .nodes[raw(node) - raw(story.bundle.graphs[graph].nodes.first)];
}

void record_former_name(const Compilation& compilation, Proposal& proposal) {
    using Is = Symbol::Is;
    if (!proposal.renaming) {
        return;
    }
    const Renaming& renaming = *proposal.renaming;
    const Is is = renaming.symbol.is;
    const bool is_paired = is == Is::Case || is == Is::Parameter;
    if (!is_paired && is != Is::Node && is != Is::Instance && is != Is::Variable) {
        return;
    }
    const Span home = compilation.story.declared_at(is, renaming.symbol.index);
    if (!home.exists() || compilation.project.sources[home.file].language != Language::Dialogue) {
        return;
    }
    if (home.slice().empty()) {
        add_dialogue_line(compilation, home.file, renaming, proposal.edits);
        return;
    }
    const SourceFile& file = compilation.project.sources[home.file];
    const std::optional<TaggedLine> line = line_around(compilation, home);
    // No save holds the arguments of a `let`.
    if (!line || (is == Is::Parameter && !file.view(line->line).starts_with("=="))) {
        return;
    }
    const std::string idle = is_paired ? fmt::format("{}={}", renaming.new_name, renaming.old_name) : renaming.new_name;
    retag(
        file, *line, [&](const std::string& former) { return former == idle; },
        {is_paired ? fmt::format("{}={}", renaming.old_name, renaming.new_name) : renaming.old_name}, proposal.edits);
}

void record_former_home(const Compilation& compilation, NodeId node, std::string_view graph, Proposal& proposal) {
    const Bundle& bundle = compilation.story.bundle;
    const Node& moved = bundle.nodes[node];
    const Instance& home = bundle.instances[InstanceId{raw(moved.graph)}];
    const auto is_bare = [](const std::string& former) { return former.find_first_of(".=") == std::string::npos; };
    // A save may hold any name that the graph has had, with any that the node has had in it.
    std::vector<std::string> graphs = home.former_names;
    graphs.push_back(home.name);
    std::vector<std::string> names;
    std::ranges::copy_if(moved.former_names, std::back_inserter(names), is_bare);
    names.push_back(moved.name);
    std::vector<std::string> added;
    for (const std::string& owner : graphs) {
        std::ranges::for_each(names,
                              [&](const std::string& name) { added.push_back(fmt::format("{}.{}", owner, name)); });
    }
    const std::string present = fmt::format("{}.{}", graph, moved.name);
    const NodeSyntax& header = header_of(compilation, node);
    const FileId file = compilation.story.declared_at(node).file;
    retag(
        compilation.project.sources[file], {file, header.line, header.tags},
        [&](const std::string& former) { return is_bare(former) || former == present; }, added, proposal.edits);
}

} // namespace plotc
