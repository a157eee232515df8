#include "driver/outline.hpp"

#include "base/unicode.hpp"
#include "sema/literals.hpp"

namespace plotc {
namespace {

using Member = OutlinedStatement::Member;
using Test = OutlinedStatement::Test;

Slice line_of(const Statement& statement) { return statement.line; }
Slice line_of(const yarn::Statement& statement) { return statement.whole; }

Slice expression_in(const SourceFile& file, const Mark& mark) {
    const std::string_view text = file.view(mark.slice);
    if (mark.is == Term::Is::Condition) {
        const std::size_t begin = text.find("if") + 2;
        const std::string_view head = trim(text.substr(begin));
        return file.slice_of(head.substr(0, head.size() - last_point(head).size)); // Without its colon.
    }
    return file.slice_of(text.substr(1, mark.is_placeholder() ? text.size() - 2 : 0));
}

std::optional<OutlinedStatement> outline_item(const SourceFile& file, const Ast& ast, const Statement& statement) {
    if (statement.body == Body::Separator || statement.body == Body::Order) {
        return std::nullopt;
    }
    if (statement.body == Body::Broken) {
        return OutlinedStatement{statement.line, statement.line};
    }
    OutlinedStatement item{statement.line, statement.text};
    item.member = statement.sigil == Sigil::None ? Member::None
                                                 : (statement.sigil == Sigil::Option ? Member::Option : Member::Choice);
    item.once = statement.is_once();
    item.test = statement.guard == Guard::Else   ? Test::Else
                : statement.guard == Guard::Elif ? Test::ElseIf
                : statement.guard == Guard::None ? Test::None
                                                 : Test::If;
    item.condition = condition_in(file.view(statement.guard_text));
    for (const Mark& mark : marks_in(ast, statement.body == Body::Prose ? statement.parts : Range())) {
        if (mark.has_value()) {
            item.values.push_back(expression_in(file, mark));
        }
    }
    return item;
}

std::optional<OutlinedStatement> outline_item(const SourceFile& file, const yarn::Script& script,
                                              const yarn::Statement& statement) {
    using Is = yarn::Statement::Is;
    const Is is = statement.is;
    if (is == Is::Declare || is == Is::Enum || is == Is::Case) {
        return std::nullopt;
    }
    const bool is_arm = is == Is::If || is == Is::ElseIf || is == Is::Else;
    const Slice guard = is_arm ? statement.whole : statement.guard_text;
    OutlinedStatement item{statement.whole};
    item.body = is_arm ? Slice() : (statement.is_prose() && !statement.is_unread ? statement.text : statement.whole);
    item.member = is == Is::Option ? Member::Option : (is == Is::Item ? Member::Choice : Member::None);
    item.starts_group = statement.starts_group;
    item.once = statement.once;
    item.test =
        is == Is::Else ? Test::Else : (is == Is::ElseIf ? Test::ElseIf : (guard.empty() ? Test::None : Test::If));
    item.condition = condition_in(file.view(guard));
    for (const yarn::Term& term : statement.terms.of(script.terms)) {
        if (term.is == yarn::Term::Is::Placeholder) {
            item.values.push_back({term.slice.begin + 1, term.slice.end - 1});
        }
    }
    return item;
}

template <class Tree>
std::vector<OutlinedStatement> outline_of(const SourceFile& file, const Tree& tree, Slice extent) {
    struct Block {
        std::size_t end = 0;
        Member last = Member::None;
    };
    const auto& statements = tree.statements;
    const auto first = std::ranges::partition_point(
        statements, [&](const auto& statement) { return line_of(statement).begin < extent.begin; });
    std::vector<Block> open{{statements.size()}};
    std::vector<OutlinedStatement> items;
    for (auto index = static_cast<std::size_t>(first - statements.begin());
         index < statements.size() && line_of(statements[index]).begin < extent.end; ++index) {
        while (open.back().end <= index) {
            open.pop_back();
        }
        std::optional<OutlinedStatement> item = outline_item(file, tree, statements[index]);
        const Member before = std::exchange(open.back().last, item ? item->member : Member::None);
        if (item) {
            item->depth = open.size() - 1;
            item->starts_group = item->member != Member::None && (item->starts_group || before != item->member);
            items.push_back(std::move(*item));
            open.push_back({statements[index].block_end});
        }
    }
    return items;
}

} // namespace

Outliner::Outliner(const Compilation& compilation)
    : sources_(compilation.project.sources), asts_(sources_.size()), yarn_scripts_(sources_.size()) {
    for (const Ast& ast : compilation.asts) {
        asts_[ast.file] = &ast;
    }
    for (const yarn::Script& script : compilation.yarn_scripts) {
        yarn_scripts_[script.file] = &script;
    }
}

std::vector<OutlinedStatement> Outliner::items_in(Span extent) const {
    const SourceFile& file = sources_[extent.file];
    const yarn::Script* script = yarn_scripts_[extent.file];
    return script != nullptr ? outline_of(file, *script, extent.slice())
                             : outline_of(file, *asts_[extent.file], extent.slice());
}

std::string_view condition_in(std::string_view guard) {
    guard = trim(guard);
    const std::size_t bracket = guard.starts_with("<<") ? 2 : 1;
    if (guard.size() < 2 * bracket) {
        return "";
    }
    guard = trim(guard.substr(bracket, guard.size() - 2 * bracket));
    for (const std::string_view keyword : {"once", "else", "elseif", "elif", "if"}) {
        if (take_while(guard, is_name_part) == keyword) {
            guard = trim(guard.substr(keyword.size()));
            if (keyword.ends_with("if")) {
                break;
            }
        }
    }
    return guard;
}

} // namespace plotc
