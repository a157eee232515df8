// One line in the one style, without its indentation and comment. Only whitespace between tokens ever changes, and
// where even that could change what a line means, the line's own spelling is kept.
#pragma once

#include "edit/layout.hpp"

namespace plotc {

class LinePrinter {
  public:
    LinePrinter(const SourceFile& file, const Ast& ast, const PlayCalls& plays)
        : file_(file), ast_(ast), plays_(plays) {}

    std::string header(const NodeSyntax& node) const;
    std::string statement(const Statement& statement) const;
    std::string declaration(const Declaration& declaration) const;
    /// A line of the block under `owner`.
    std::string item(const Declaration& owner, const Item& item) const;

  private:
    std::string text(Slice slice) const { return std::string(file_.view(slice)); }
    std::string expression(Range terms) const;
    std::string guard(const Statement& statement) const;
    std::string body(const Statement& statement) const;
    std::string command(const Statement& statement) const;
    std::string played_call(const Statement& statement) const;
    std::string typed(const Item& item) const;
    std::string listed(Range items) const;
    std::string tags(Slice slice) const;

    const SourceFile& file_;
    const Ast& ast_;
    const PlayCalls& plays_;
};

} // namespace plotc
