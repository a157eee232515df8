// Gives each file its graph and each node its id, so that links can be resolved in any order.
#include "base/paths.hpp"
#include "sema/literals.hpp"
#include "sema/passes.hpp"
#include "sema/tags.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

bool is_position(std::string_view text) {
    const std::size_t comma = text.find(',');
    return comma != std::string_view::npos && read_number(text.substr(0, comma), Kind::Float).value &&
           read_number(text.substr(comma + 1), Kind::Float).value;
}

/// Gives the help for a tag of plotc's own that is wrongly written.
std::string_view read_node_tag(std::string_view tag, Node& node, NodeSource& source) {
    if (tag == "entry" || tag == "entry:once") {
        source.entry = tag == "entry" ? NodeSource::Starts::AnyTime : NodeSource::Starts::Once;
    } else if (tag.starts_with("entry:")) {
        source.entry = NodeSource::Starts::AnyTime;
        return "write `#entry` or `#entry:once`";
    } else if (const auto mode = tag_value(tag, "alternation:")) {
        source.alternation = parse_alternation(*mode);
        return source.alternation ? "" : "write `#alternation:turns`, `#alternation:strict` or `#alternation:off`";
    } else if (const auto position = tag_value(tag, "pos:")) {
        source.position = *position;
        return is_position(*position) ? "" : "write two numbers, as in `#pos:120,-40`";
    } else if (const auto former = tag_value(tag, "was:")) {
        // One with a `=` renames a parameter.
        if (node.parameters.empty() || former->find('=') == std::string_view::npos) {
            node.former_names.push_back(normal_name(*former));
        }
    } else {
        node.tags.emplace_back(tag);
    }
    return "";
}

void declare_node(Analysis& analysis, const Ast& ast, GraphId graph, const NodeSyntax& syntax) {
    Story& story = analysis.story;
    const SourceFile& file = analysis.sources[ast.file];
    Node node{file.language == Language::Plot ? "start" : syntax.normal_name, graph};
    if (!syntax.parameters.empty()) {
        node.parameters = analysis.add_parameters(ast, syntax.parameters, syntax.tags);
    }
    NodeSource source;
    source.is_faulty = syntax.broken;
    for (const std::string_view tag : split_tags(file.view(syntax.tags))) {
        if (const std::string_view help = read_node_tag(tag, node, source); !help.empty()) {
            report(analysis.diagnostics, Rule::Syntax, {ast.file, tag_slice(file, tag)},
                   fmt::format("the tag `#{}` cannot be read", tag))
                .with_help(std::string(help));
        }
    }
    if (source.entry != NodeSource::Starts::Untagged && analysis.required_among(node.parameters) > 0) {
        report(analysis.diagnostics, Rule::ArgumentCount, {ast.file, syntax.name},
               fmt::format("`{}` cannot be an entry, because it needs arguments", node.name))
            .with_help(
                "give each parameter a default, or remove the `#entry`: a game can still start it with arguments");
        source.entry = NodeSource::Starts::Untagged;
        source.is_faulty = true;
    }
    const NodeId id = story.bundle.nodes.next_id();
    const Span span(ast.file, syntax.name.empty() ? syntax.line : syntax.name);
    if (const NodeId* first = story.names.graphs[graph].nodes.add(node.name, id); first != nullptr && !syntax.broken) {
        analysis.report_duplicate("a node in this file", node.name, span, story.declared_at(*first));
        source.is_faulty = true;
    }
    story.bundle.nodes.add(std::move(node));
    story.nodes.add(std::move(source));
    // A node's name has no quotes, and looking for them would fetch its line from memory for nothing else.
    analysis.add_declaration(Symbol::Is::Node, span, {});
    if (!syntax.broken && !syntax.name.empty()) {
        analysis.refer(Symbol::Is::Node, id, span, NameRole::Declares);
    }
}

/// A file of project-wide declarations needs no graph, so any number of them may share a file name.
bool needs_graph(const Ast& ast) {
    return !ast.nodes.empty() || ast.may_lack_nodes ||
           std::ranges::any_of(ast.declarations, [](const Declaration& declaration) {
               return declaration.declares == Declares::Local || declaration.declares == Declares::Param ||
                      declaration.declares == Declares::Dialogue;
           });
}

void declare_graph(Analysis& analysis, const Ast& ast) {
    Story& story = analysis.story;
    const SourceFile& file = analysis.sources[ast.file];
    const GraphId graph = story.names.graphs.add({ast.file});
    Instance instance{graph_name_of(file.path), graph};
    Span span(ast.file, {});
    for (const Declaration& declaration : ast.declarations) {
        if (declaration.declares != Declares::Dialogue || declaration.name.empty()) {
            continue;
        }
        if (span.end != 0) {
            report(analysis.diagnostics, Rule::DuplicateName, {ast.file, declaration.name},
                   "this file has a `dialogue` line already")
                .with_note(span, "the first one is here")
                .with_help("a file is one graph; put the other in a file of its own");
            continue;
        }
        span = {ast.file, declaration.name};
        instance.name = normal_name(file.view(declaration.name));
        instance.former_names = former_names(file.view(declaration.tags));
    }
    if (const InstanceId* first = story.names.instances.add(instance.name, InstanceId{raw(graph)})) {
        analysis.report_duplicate("a graph", instance.name, span, story.declared_at(Symbol::Is::Instance, raw(*first)));
        analysis.diagnostics.back().with_help("a graph is named after its file, whatever the folder: rename one file, "
                                              "or start a .dlg with `dialogue other_name`");
    }
    story.names.graph_of_file[ast.file] = graph;
    story.bundle.instances.add(std::move(instance));
    analysis.instances.add({});
    analysis.add_declaration(Symbol::Is::Instance, span);
    const NodeId first_node = story.bundle.nodes.next_id();
    for (const NodeSyntax& node : ast.nodes) {
        declare_node(analysis, ast, graph, node);
    }
    story.bundle.graphs.add({{first_node, story.bundle.nodes.next_id()}});
}

} // namespace

std::string graph_name_of(std::string_view path) {
    std::string name;
    const std::string stem = to_nfc(file_stem(path));
    for (const CodePoint point : CodePoints(stem)) {
        append_utf8(name, is_name_part(point.value) || (point.value == '-' && !name.empty()) ? point.value : U'_');
    }
    return name.empty() ? "_" : name;
}

const NodeId* Analysis::find_any_node(std::string_view name) const {
    std::call_once(any_node_built, [&] {
        for (const NodeId id : story.bundle.nodes.ids()) {
            any_node.add(story.bundle.nodes[id].name, id);
        }
    });
    return any_node.find(name);
}

void declare_graphs(Analysis& analysis) {
    std::size_t nodes = 0;
    for (const Ast& ast : analysis.asts) {
        nodes += ast.nodes.size();
    }
    analysis.story.bundle.nodes.rows().reserve(nodes);
    analysis.story.nodes.rows().reserve(nodes);
    analysis.story.bundle.instances.rows().reserve(analysis.asts.size());
    analysis.story.names.graphs.rows().reserve(analysis.asts.size());
    analysis.story.names.graph_of_file = Table<FileId, GraphId>(analysis.sources.size(), none<GraphId>);
    for (const Ast& ast : analysis.asts) {
        if (needs_graph(ast)) {
            declare_graph(analysis, ast);
        }
    }
}

} // namespace plotc
