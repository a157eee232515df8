// One .yarn file, parsed. As in syntax/ast.hpp, the tree is flat vectors that point into the source.
#pragma once

#include "base/diagnostic.hpp"
#include "grammar/yarn/kinds.hpp"
#include "syntax/ast.hpp"

namespace plotc::yarn {

/// One item of an expression, in postfix order.
struct Term {
    enum class Is : std::uint8_t {
        Number,
        String, ///< With its quotes.
        Bool,
        Variable,    ///< With its `$`.
        Member,      ///< `Enum.Case` or `.Case`.
        Call,        ///< From the function's name to the closing bracket.
        Operation,   ///< From the sign to the end of the last operand.
        Placeholder, ///< Ends a `{...}`.
    };
    Is is{};
    Sign sign{};
    std::uint16_t arguments = 0;
    Slice slice;

    bool is_logic() const { return sign == Sign::Not || sign >= Sign::And; }
    /// Whether it is an operation that gives true or false.
    bool is_test() const { return is_logic() || sign >= Sign::Less; }

    /// How many values before it belong to it.
    std::size_t operands() const {
        return is != Is::Operation ? arguments : (sign == Sign::Negate || sign == Sign::Not ? 1 : 2);
    }
};

struct Statement {
    using Is = StatementKind;

    Is is = Is::Line;
    Sign assigns = Sign::None; ///< Add for `+=`.
    bool once = false;
    bool starts_group = false; ///< A blank line parts it from the option or item above.
    bool is_unread = false;    ///< It has a syntax error, and is kept only for its block.
    Slice whole;
    Slice text; ///< Prose, a command's words, or the type after `as`.
    Slice name; ///< A variable, a link's target, an enum or a case.
    Slice guard_text;
    Range condition;
    Range terms;
    Range tags;
    std::uint32_t block_end = 0; ///< The statements after this one and before that index are its block.

    bool is_prose() const { return is <= Is::Item; }
};

/// A `when:` header.
struct When {
    Slice text;
    Range condition;
    bool once = false;
};

struct Header {
    Slice key;
    Slice value;
};

struct NodeSyntax {
    Slice start; ///< Its first header line.
    Slice title;
    Range headers; ///< All but `title` and `when`.
    Range whens;
    Range statements;
    bool broken = false;
};

struct Script {
    FileId file{};
    std::vector<NodeSyntax> nodes;
    std::vector<Header> headers;
    std::vector<When> whens;
    std::vector<Statement> statements;
    std::vector<Term> terms;
    std::vector<Slice> tags;        ///< Without their `#`.
    std::vector<Slice> long_fences; ///< Each `----` and `====`, which plotc takes for three.
};

/// Since Yarn Spinner 2.3, a blank line ends a menu.
enum class Edition : std::uint8_t { Current, Before23 };

/// Gives a tree for broken input too. The comments and the lines that could not be read go to `outline`, where the
/// phases that serve every language look for them.
Script parse(const SourceFile& file, Ast& outline, Diagnostics& diagnostics, Edition edition = Edition::Current);

/// How many rules PEGTL finds that could loop without consuming input.
std::size_t count_grammar_problems();

/// The name that a Call term starts with.
std::string_view called_name(std::string_view call);

} // namespace plotc::yarn
