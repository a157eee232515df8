// A statement as the visual editor knows it: what it says, with none of its spelling. lib/web/src/protocol/story.ts has
// the same shapes. row_reading.hpp makes them from a script, and row_spelling.hpp makes a script of them.
#pragma once

#include "plotc/bundle.hpp"
#include "syntax/ast.hpp"

#include <optional>
#include <string>
#include <vector>

namespace plotc::rows {

/// Plain words with no escapes in them, or a constant in its plainest form; or else an expression, with no braces.
struct Piece {
    std::string text;
    bool is_code = false;

    bool operator==(const Piece&) const = default;
};
using Words = std::vector<Piece>;

struct Comparison {
    std::string variable;
    std::string is; ///< A sign such as `<=`, or for a set `has` or `lacks`.
    Piece value;

    bool operator==(const Comparison&) const = default;
};

struct Condition {
    std::vector<Comparison> comparisons;
    bool needs_all = true;
    std::string code; ///< In place of those, if it is more than comparisons.

    bool empty() const { return comparisons.empty() && code.empty(); }
    bool operator==(const Condition&) const = default;
};

struct RowGuard {
    Guard kind = Guard::None;
    Condition condition;

    bool operator==(const RowGuard&) const = default;
};

struct Content {
    /// A Block is a guard or a sigil alone above its block. The last three can be changed only as text.
    enum class Is : std::uint8_t { Line, Command, Assignment, Link, Order, Block, Separator, Comment, Broken, Other };

    Is is = Is::Line;
    std::string name; ///< The speaker, the command, the variable, the order, or a card's key as a link's target.
    Words words;
    Words direction;
    std::vector<std::optional<Piece>> arguments; ///< An assignment has one. A missing one is left to its default.
    Op assigns = Op::Done;
    bool plays = false; ///< The link comes back.

    bool operator==(const Content&) const = default;
};

} // namespace plotc::rows
