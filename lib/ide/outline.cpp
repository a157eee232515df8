#include "ide/outline.hpp"

#include "ide/extents.hpp"

namespace plotc::ide {
namespace {

constexpr std::size_t most_outline_bytes = 100;

class Outliner {
  public:
    explicit Outliner(const FileTrees& trees) : trees_(trees), ends_(block_ends_of(trees)) {}

    std::vector<OutlineItem> run() {
        std::vector<OutlineItem> items;
        for (const Declaration& declaration : trees_.ast.declarations) {
            add_declaration(items, declaration);
        }
        for (const NodeSyntax& node : trees_.ast.nodes) {
            add_node(items, node);
        }
        for (const yarn::NodeSyntax& node : trees_.script.nodes) {
            add_yarn_node(items, node);
        }
        for (const playtest::Test& test : trees_.compilation.suite.tests) {
            if (test.span.file == trees_.id) {
                add(items, OutlineKind::Test, name_of_test(trees_.file, test), extent_of(trees_.file, test));
            }
        }
        return items;
    }

  private:
    /// Null if it has no name yet.
    OutlineItem* add(std::vector<OutlineItem>& items, OutlineKind kind, Slice name, Slice whole,
                     Slice detail = {}) const {
        const auto is_space = [](char32_t c) { return is_any_space(c) || is_invisible(c) || c < ' '; };
        const std::string_view words = trim_start(trees_.view(name), is_space);
        if (words.empty()) {
            return nullptr;
        }
        whole = {std::min(whole.begin, name.begin), std::max(whole.end, name.end)};
        return &items.emplace_back(OutlineItem{shortened(words, most_outline_bytes),
                                               shortened(trim(trees_.view(detail)), most_outline_bytes), kind, whole,
                                               name});
    }

    /// What stands between a name and the tags, less the `:` or `=` that starts it.
    Slice after_name(Slice name, Slice line, Slice tags) const {
        const std::uint32_t end = tags.empty() ? line.end : tags.begin;
        const std::uint32_t begin = name.end + (trees_.file.text[name.end] == '"' ? 1 : 0);
        const std::string_view rest = trim(trees_.view({std::min(begin, end), end}));
        return trees_.slice_of(rest.substr(rest.starts_with(':') || rest.starts_with('=') ? 1 : 0));
    }

    void add_declaration(std::vector<OutlineItem>& items, const Declaration& syntax) const {
        const Declares declares = syntax.declares;
        OutlineItem* item =
            add(items, outline_kind_of(syntax), syntax.name, extent_of(trees_.file, trees_.ast, syntax),
                declares == Declares::Enum ? Slice() : after_name(syntax.name, syntax.line, syntax.tags));
        if (item == nullptr) {
            return;
        }
        std::span<const Item> rows = syntax.items.of(trees_.ast.items);
        if (declares == Declares::Animator) {
            add_states(item->children, rows, 0);
        } else if (declares == Declares::Enum || declares == Declares::Instance) {
            for (const Item& row : rows) {
                add(item->children, declares == Declares::Enum ? OutlineKind::Case : OutlineKind::Override, row.name,
                    row.depth > 0 ? row.line : row.name, row.value_text);
            }
        }
    }

    /// Takes from the front of `rows` all that are deeper than `depth`.
    void add_states(std::vector<OutlineItem>& items, std::span<const Item>& rows, std::uint8_t depth) const {
        while (!rows.empty() && rows.front().depth > depth) {
            const Item& row = rows.front();
            rows = rows.subspan(1);
            if (OutlineItem* item = add(items, OutlineKind::State, row.name, row.line)) {
                add_states(item->children, rows, row.depth);
                item->whole.end = item->children.empty() ? item->whole.end : item->children.back().whole.end;
            }
        }
    }

    void add_node(std::vector<OutlineItem>& items, const NodeSyntax& node) const {
        OutlineItem* item = add(items, OutlineKind::Node, node.name, extent_of(trees_.file, trees_.ast, node),
                                after_name(node.name, node.line, node.tags));
        if (item != nullptr) {
            add_options(item->children, node.statements);
        }
        // A cutscene has no node to list, and its commands are all that there is to go to.
        for (const Statement& statement : node.statements.of(trees_.ast.statements)) {
            if (trees_.file.language == Language::Plot) {
                add(items, OutlineKind::Command, statement.name, statement.line,
                    after_name(statement.name, statement.text, {}));
            }
        }
    }

    void add_options(std::vector<OutlineItem>& items, Range block) const {
        for (std::uint32_t i = block.begin; i < block.end; ++i) {
            const Statement& statement = trees_.ast.statements[i];
            if (statement.sigil != Sigil::Option) {
                continue;
            }
            const Slice words = statement.text.empty() ? statement.line : statement.text;
            if (OutlineItem* item = add(items, OutlineKind::Option, words, {statement.line.begin, ends_[i]},
                                        statement.text.empty() ? Slice() : statement.guard_text)) {
                add_options(item->children, {i + 1, statement.block_end});
                i = statement.block_end - 1;
            }
        }
    }

    void add_yarn_node(std::vector<OutlineItem>& items, const yarn::NodeSyntax& node) const {
        const Slice when = node.whens.empty() ? Slice() : trees_.script.whens[node.whens.begin].text;
        if (OutlineItem* item =
                add(items, OutlineKind::Node, node.title, extent_of(trees_.file, trees_.script, node), when)) {
            add_yarn_statements(item->children, node.statements);
        }
    }

    void add_yarn_statements(std::vector<OutlineItem>& items, Range block) const {
        using Is = yarn::Statement::Is;
        for (std::uint32_t i = block.begin; i < block.end; ++i) {
            const yarn::Statement& statement = trees_.script.statements[i];
            const Slice whole{statement.whole.begin, ends_[i]};
            OutlineItem* item = nullptr;
            if (statement.is == Is::Option) {
                item = add(items, OutlineKind::Option, statement.is_unread ? statement.whole : statement.text, whole,
                           statement.guard_text);
            } else if (statement.is == Is::Declare) {
                add(items, OutlineKind::Variable, statement.name, whole, statement.text);
            } else if (statement.is == Is::Enum || statement.is == Is::Case) {
                item =
                    add(items, statement.is == Is::Enum ? OutlineKind::Enum : OutlineKind::Case, statement.name, whole);
            }
            if (item != nullptr && statement.block_end > i + 1) {
                add_yarn_statements(item->children, {i + 1, statement.block_end});
                i = statement.block_end - 1;
            }
        }
    }

    const FileTrees& trees_;
    const std::vector<std::uint32_t> ends_;
};

} // namespace

OutlineKind outline_kind_of(const Declaration& declaration) {
    switch (declaration.declares) {
    case Declares::Player:
    case Declares::Npc: return OutlineKind::Speaker;
    case Declares::Enum: return OutlineKind::Enum;
    case Declares::Var:
    case Declares::Local: return OutlineKind::Variable;
    case Declares::Let: return declaration.items.empty() ? OutlineKind::Constant : OutlineKind::Function;
    case Declares::Param:
    case Declares::Extern:
    case Declares::Drive: return OutlineKind::Constant;
    case Declares::Command: return OutlineKind::Command;
    case Declares::Function: return OutlineKind::Function;
    case Declares::Actor: return OutlineKind::Actor;
    case Declares::Assets: return OutlineKind::Assets;
    case Declares::Animator: return OutlineKind::Animator;
    case Declares::Instance:
    case Declares::Dialogue:
    case Declares::Unknown: break;
    }
    return OutlineKind::Graph;
}

std::vector<OutlineItem> outline_of(const Compilation& compilation, FileId file) {
    if (!is_written_file(compilation, file)) {
        return {};
    }
    const FileTrees trees(compilation, file);
    return Outliner(trees).run();
}

} // namespace plotc::ide
