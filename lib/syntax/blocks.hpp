// Files statements into the Ast: which block each is in, and whether it may follow its neighbour.
#pragma once

#include "base/diagnostic.hpp"
#include "syntax/ast.hpp"

namespace plotc {

class Blocks {
  public:
    Blocks(const SourceFile& file, Ast& ast, Diagnostics& diagnostics)
        : file_(file), ast_(ast), diagnostics_(diagnostics) {}

    /// Whether the last statement takes a block.
    bool may_open() const;
    void add(Statement statement, std::size_t depth);
    void close_node();

  private:
    /// `is_group_next` tells that what follows at the depth `count` is a `?`, or may be.
    void close_to(std::size_t count, bool is_group_next);
    void check_place(Statement& statement, const Statement* before);
    void refuse(Statement& statement, Slice slice, std::string message, std::string help);

    const SourceFile& file_;
    Ast& ast_;
    Diagnostics& diagnostics_;
    struct Open {
        std::uint32_t statement;
        bool group_has_else;
    };
    std::vector<Open> open_; ///< The latest statement at each depth.
};

} // namespace plotc
