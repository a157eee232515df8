#include "syntax/blocks.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// A sigil with nothing after it is prose, unless a block shows that it was meant as a sigil.
Sigil lone_sigil(const SourceFile& file, const Statement& statement) {
    if (statement.line.size() != 1) {
        return Sigil::None;
    }
    const char sign = file.text[statement.line.begin];
    return sign == '*' ? Sigil::Option : (sign == '?' ? Sigil::Random : Sigil::None);
}

} // namespace

bool Blocks::may_open() const {
    if (open_.empty()) {
        return false;
    }
    const Statement& last = ast_.statements.back();
    if (last.body == Body::Jump && last.sigil != Sigil::None) {
        return false;
    }
    return last.sigil != Sigil::None || last.body == Body::Nothing || last.body == Body::Broken ||
           lone_sigil(file_, last) != Sigil::None;
}

void Blocks::refuse(Statement& statement, Slice slice, std::string message, std::string help) {
    if (statement.body != Body::Broken) {
        report(diagnostics_, Rule::Syntax, {ast_.file, slice}, std::move(message)).with_help(std::move(help));
        statement.body = Body::Broken;
        ast_.broken_lines.push_back(statement.line);
    }
}

void Blocks::check_place(Statement& statement, const Statement* before) {
    if (before != nullptr && before->body == Body::Broken &&
        (before->guard != Guard::None || before->sigil != Sigil::None)) {
        return;
    }
    const bool continues = statement.guard == Guard::Elif || statement.guard == Guard::Else;
    if (statement.body == Body::Separator && (before == nullptr || before->sigil == Sigil::None)) {
        refuse(statement, statement.line, "this `-` ends no menu or random group",
               "remove it; to show a dash to the player, write `\\-`");
    } else if (statement.sigil == Sigil::None && continues &&
               (before == nullptr || before->sigil != Sigil::None || before->guard == Guard::None ||
                before->guard == Guard::Else)) {
        const bool after_group = before != nullptr && before->sigil != Sigil::None && statement.guard == Guard::Else;
        refuse(
            statement, statement.guard_text,
            fmt::format("this `[{}]` follows no `[if]` or `[once]`", statement.guard == Guard::Else ? "else" : "elif"),
            after_group ? fmt::format("for what runs when the group above has nothing to offer, write `{} [else]`",
                                      before->sigil == Sigil::Option ? '*' : '?')
                        : "put it straight after the guarded statement or block, at the same indent");
    }
}

void Blocks::add(Statement statement, std::size_t depth) {
    if (depth > 0 && depth == open_.size() && lone_sigil(file_, ast_.statements.back()) != Sigil::None) {
        Statement& above = ast_.statements.back();
        above.sigil = lone_sigil(file_, above);
        above.body = Body::Nothing;
        above.text.begin = above.text.end;
    }
    const std::optional<Open> sibling = depth < open_.size() ? std::optional(open_[depth]) : std::nullopt;
    close_to(depth, statement.sigil == Sigil::Random || statement.body == Body::Broken);
    const Statement* before = sibling ? &ast_.statements[sibling->statement] : nullptr;
    check_place(statement, before);
    const bool had_else = before != nullptr && before->sigil == statement.sigil && sibling->group_has_else;
    const bool is_else = statement.sigil != Sigil::None && statement.guard == Guard::Else;
    if (statement.sigil != Sigil::None && statement.guard == Guard::Elif) {
        refuse(statement, statement.guard_text, "`[elif]` cannot guard an option or a `?`",
               "write `[if ...]`: each one in a group is tested by itself");
    } else if (is_else && had_else) {
        refuse(statement, statement.guard_text, "this group has an `[else]` already",
               "keep one, or end the first group with a `-` on a line of its own");
    }
    statement.depth = static_cast<std::uint8_t>(depth);
    open_.push_back({static_cast<std::uint32_t>(ast_.statements.size()), had_else || is_else});
    if (!statement.tags().empty()) {
        ast_.tagged.push_back(open_.back().statement);
    }
    ast_.statements.push_back(statement);
}

void Blocks::close_to(std::size_t count, bool is_group_next) {
    for (; open_.size() > count; open_.pop_back()) {
        Statement& closed = ast_.statements[open_.back().statement];
        closed.block_end = static_cast<std::uint32_t>(ast_.statements.size());
        if (closed.body == Body::Order && (open_.size() > count + 1 || !is_group_next)) {
            refuse(closed, closed.text, fmt::format("no `?` group follows this `{}`", file_.view(closed.text)),
                   "put it straight above the first `?` of a group, at the same indent; for words that vary inside one "
                   "line or option, write `{cycle: one | another}`");
        }
        const bool is_empty = closed.body == Body::Nothing && closed.block_end == open_.back().statement + 1;
        if (is_empty && (closed.sigil != Sigil::Option || closed.guard == Guard::Else)) {
            refuse(closed, closed.line, "nothing follows this guard",
                   "write a statement after it, or indent the lines that it guards below it");
        }
    }
}

void Blocks::close_node() {
    close_to(0, false);
    if (!ast_.nodes.empty()) {
        ast_.nodes.back().statements.end = static_cast<std::uint32_t>(ast_.statements.size());
    }
}

} // namespace plotc
