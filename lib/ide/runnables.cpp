#include "ide/runnables.hpp"

#include "ide/extents.hpp"

namespace plotc::ide {
namespace {

void add_runnable_test(const Compilation& compilation, const playtest::Test& test, std::vector<Runnable>& found) {
    const SourceFile& file = compilation.project.sources[test.span.file];
    if (!test.name.empty()) {
        found.push_back(
            {Runnable::Is::Test, test.name, {test.span.file, extent_of(file, test)}, name_of_test(file, test)});
    }
}

void add_runnable_nodes(const FileTrees& trees, std::vector<Runnable>& found) {
    const Story& story = trees.story;
    const Bundle& bundle = story.bundle;
    const InstanceId instance{raw(trees.graph)};
    // The link of a graph whose name is taken leads to another file.
    if (trees.graph == none<GraphId> || !story.can_start(instance) ||
        *story.names.instances.find(bundle.name_of(trees.graph)) != instance) {
        return;
    }
    NodeId id = bundle.graphs[trees.graph].nodes.first;
    for (const NodeSyntax& node : trees.ast.nodes) {
        if (!story.nodes[id].is_faulty) {
            found.push_back({Runnable::Is::Node,
                             bundle.spell(Link{instance, id}),
                             {trees.id, extent_of(trees.file, trees.ast, node)},
                             node.name});
        }
        id = following(id);
    }
}

void add_runnable_titles(const FileTrees& trees, std::vector<Runnable>& found) {
    const Story& story = trees.story;
    const std::vector<Span>& titles = story.declarations.at(raw(Symbol::Is::Node));
    for (const NodeId id : story.nodes.ids()) {
        const Span title = titles[raw(id)];
        const std::string& name = story.bundle.nodes[id].name;
        // A group is declared at its first member's title, where the writer means that member.
        const bool is_group = raw(id) + 1 < titles.size() && titles[raw(id) + 1] == title;
        if (title.file == trees.id && !is_group && !story.nodes[id].is_faulty &&
            story.names.instances.find(name) == nullptr) {
            const yarn::NodeSyntax& node = *row_before(trees.script.nodes, title.begin, &yarn::NodeSyntax::start);
            found.push_back(
                {Runnable::Is::Node, name, {trees.id, extent_of(trees.file, trees.script, node)}, title.slice()});
        }
    }
}

} // namespace

std::vector<Runnable> runnables_of(const Compilation& compilation, FileId file) {
    std::vector<Runnable> found;
    if (!is_written_file(compilation, file)) {
        return found;
    }
    const FileTrees trees(compilation, file);
    (trees.file.language == Language::Yarn ? add_runnable_titles : add_runnable_nodes)(trees, found);
    for (const playtest::Test& test : compilation.suite.tests) {
        if (test.span.file == file) {
            add_runnable_test(compilation, test, found);
        }
    }
    return found;
}

std::vector<Runnable> all_tests(const Compilation& compilation) {
    std::vector<Runnable> found;
    for (const playtest::Test& test : compilation.suite.tests) {
        add_runnable_test(compilation, test, found);
    }
    return found;
}

} // namespace plotc::ide
