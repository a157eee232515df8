// One file, parsed. The tree is flat vectors that point into the source, and it is local to the file: who speaks and
// what a bare argument means depend on declarations, so those stay raw slices for sema to read.
#pragma once

#include "base/source.hpp"
#include "grammar/kinds.hpp"
#include "plotc/bundle.hpp"

#include <span>

namespace plotc {

/// Rows `begin` up to `end` of one of the Ast's vectors.
struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool empty() const { return begin == end; }
    std::uint32_t size() const { return end - begin; }
    template <class Row> std::span<const Row> of(const std::vector<Row>& rows) const {
        return std::span(rows).subspan(begin, size());
    }
};

/// One item of an expression, in postfix order.
struct Term {
    enum class Is : std::uint8_t {
        Number,
        Name,
        Member,      ///< `owner.name`
        Word,        ///< A link, id or other name that is no expression.
        Opening,     ///< The operands of the next String or Call start here.
        String,      ///< With its quotes.
        Call,        ///< From the function's name to the closing bracket.
        Placeholder, ///< Ends a `{...}`.
        Selector,    ///< Ends the `{n, plural,` that stands before forms.
        FormStart,   ///< `one {`
        Count,       ///< A `#` in a form.
        FormEnd,     ///< Its `}`, with the gap after it.
        SelectorEnd, ///< The `}` after the last form.
        Condition,   ///< Ends `{if met:`, with the whitespace after it.
        Order,       ///< `{cycle:` or one of its kin, likewise.
        Bar,         ///< Between two parts of those, likewise.
        PartsEnd,    ///< The `}` after the last part.
        Group,       ///< Ends a `(...)`.
        Shortcut,    ///< Between the operands of `and` or `or`.
        Operation,   ///< From the sign to the end of the last operand.
    };
    Is is{};
    Op op{};
    Slice slice;
};

struct Argument {
    Slice slice; ///< With its quotes, if it has them.
    Range terms; ///< Its placeholders.
    bool quoted = false;
    bool after_wide_comma = false;
    Range call; ///< In `Play: sell("rope", 5)`, the terms of what is in brackets, from the Opening to the Call.
};

enum class Sigil : std::uint8_t { None, Option, Random };
enum class Guard : std::uint8_t { None, If, Elif, Else, Once, OnceIf };
enum class Body : std::uint8_t { Nothing, Prose, Jump, Command, Assignment, Separator, Order, Broken };

struct Statement {
    Slice line; ///< Without indentation and comment. Tags lie between the end of `text` and the end of this.
    Slice guard_text;
    Slice text; ///< The body.
    Slice name; ///< A jump's target, a command's name or an assignment's variable.
    Range condition;
    Range parts; ///< A command's arguments; otherwise terms, which end in a Call if a jump has arguments.
    std::uint32_t block_end = 0; ///< The statements after this one and before that index are its block.
    std::uint8_t depth = 0;
    Sigil sigil = Sigil::None;
    Guard guard = Guard::None;
    Body body = Body::Nothing;
    Op assigns = Op::Done; ///< Add for `+=`, Subtract for `-=`.
    bool is_plain = true;  ///< The prose has no backslash and no brace.
    bool has_wide_colon = false;

    Slice tags() const { return {text.end, line.end}; }
    bool is_once() const { return guard == Guard::Once || guard == Guard::OnceIf; }
};

struct NodeSyntax {
    Slice line; ///< Empty in a .plot, which is one node with no header.
    Slice name;
    Slice tags;
    Range statements;
    bool broken = false;
    std::string normal_name; ///< Made while the line is in the cache, and in parallel.
    Range parameters;        ///< Items.
};

struct TypeSyntax {
    Slice whole;  ///< Empty if the type was left out.
    Slice prefix; ///< `new`, `old`, `state of` or `set of`.
    Slice name;
    Slice low;
    Slice high;
};

/// What a declaration shares with its parameters, cases, states and overrides.
struct Item {
    Slice line;
    Slice name;
    TypeSyntax type;
    Slice value_text;
    Range value;
    Slice tags;
    std::uint8_t depth = 0; ///< Of indentation; 0 for what stands on the declaration's own line.
    bool exposed = false;
    bool broken = false;
};

struct Declaration : Item {
    Declares declares = Declares::Unknown;
    Slice target; ///< An instance's graph, a drive's animator, or a path without its quotes.
    bool has_target = false;
    bool has_brackets = false; ///< For its parameters, of which there may be none.
    Range items;
};

struct Comment {
    Slice slice;
    bool stands_alone = false;
};

struct Ast {
    FileId file{};
    std::vector<Declaration> declarations;
    std::vector<Item> items;
    std::vector<NodeSyntax> nodes;
    std::vector<Statement> statements;
    std::vector<std::uint32_t> tagged; ///< The statements that have tags.
    std::vector<Argument> arguments;
    std::vector<Term> terms;
    std::vector<Comment> comments;
    /// Lines that could not be read. What they name is spared from the warnings that would only echo the error.
    std::vector<Slice> broken_lines;
    /// Those of them that may have been meant to declare something.
    std::vector<Slice> broken_declarations;
    /// Some lines belong to no node, or the file could not be read at all: a link into it may well be right.
    bool may_lack_nodes = false;
};

/// The tags in a trailer, each without its `#`.
std::vector<std::string_view> split_tags(std::string_view trailer);

} // namespace plotc
