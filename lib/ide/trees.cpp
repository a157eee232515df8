#include "ide/trees.hpp"

namespace plotc::ide {
namespace {

template <class Tree> const Tree* tree_among(const std::vector<Tree>& trees, FileId file) {
    const auto found = std::ranges::lower_bound(trees, file, {}, &Tree::file);
    return found != trees.end() && found->file == file ? &*found : nullptr;
}

template <class Tree> const Tree& or_empty_tree(const Tree* tree) {
    static const Tree empty;
    return tree != nullptr ? *tree : empty;
}

playtest::TestFile tests_in(const Project& project, FileId file) {
    Diagnostics reported_already;
    return project.files[file].is_test ? playtest::parse_tests(file, project.sources[file], reported_already)
                                       : playtest::TestFile();
}

} // namespace

const Ast* tree_of(const Compilation& compilation, FileId file) { return tree_among(compilation.asts, file); }

const yarn::Script* script_of(const Compilation& compilation, FileId file) {
    return tree_among(compilation.yarn_scripts, file);
}

bool is_written_file(const Compilation& compilation, FileId file) {
    return compilation.project.files.contains(file) && !compilation.project.files[file].is_generated;
}

FileTrees::FileTrees(const Compilation& whole, FileId written)
    : compilation(whole), story(whole.story), id(written), file(whole.project.sources[written]),
      tests(tests_in(whole.project, written)),
      ast(whole.project.files[written].is_test ? tests.ast : or_empty_tree(tree_of(whole, written))),
      script(or_empty_tree(script_of(whole, written))),
      graph(file.language != Language::Yarn && story.names.graph_of_file.contains(written)
                ? story.names.graph_of_file[written]
                : none<GraphId>) {}

std::span<const Declaration> declarations_in(const Ast& ast, Slice lines) {
    const std::span<const Declaration> own = rows_in(ast.declarations, lines, &Declaration::line);
    const Declaration* above = lines.begin > 0 ? row_before(ast.declarations, lines.begin - 1, &Item::line) : nullptr;
    const bool reaches_in =
        above != nullptr && !above->items.empty() && ast.items[above->items.end - 1].line.end > lines.begin;
    return reaches_in ? std::span(above, own.size() + 1) : own;
}

const Declaration* declaration_of(const Compilation& compilation, Symbol symbol) {
    const Span name = compilation.story.declared_at(symbol.is, symbol.index);
    const Ast* ast = tree_of(compilation, name.file);
    const Declaration* found = ast != nullptr ? row_before(ast->declarations, name.begin, &Item::line) : nullptr;
    return found != nullptr && !found->name.empty() && found->name == name.slice() ? found : nullptr;
}

std::vector<const yarn::Definition*> definitions_named(const Compilation& compilation, std::string_view name,
                                                       bool is_function) {
    std::vector<const yarn::Definition*> found;
    for (const yarn::Definitions* all : {&compilation.project.host.defined, &compilation.project.yarn_definitions}) {
        for (const yarn::Definition& definition : is_function ? all->functions : all->commands) {
            if (definition.name == name) {
                found.push_back(&definition);
            }
        }
    }
    return found;
}

Slice whole_lines(const SourceFile& file, Slice part) {
    const std::uint32_t end = std::min(part.end, static_cast<std::uint32_t>(file.text.size()));
    return {file.line_at(std::min(part.begin, end)).begin, file.line_at(end).end};
}

std::optional<Slice> line_below(const SourceFile& file, Slice line) {
    if (line.end >= file.text.size()) {
        return std::nullopt;
    }
    return file.line_at(line.end + (file.text.compare(line.end, 2, "\r\n") == 0 ? 2 : 1));
}

std::optional<Slice> line_above(const SourceFile& file, Slice line) {
    if (line.begin == 0) {
        return std::nullopt;
    }
    return file.line_at(line.begin - (file.view({0, line.begin}).ends_with("\r\n") ? 2 : 1));
}

std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most) {
        return std::string(text);
    }
    while (most > 0 && is_continuation_byte(text[most])) {
        --most;
    }
    return std::string(text.substr(0, most)) + "…";
}

} // namespace plotc::ide
