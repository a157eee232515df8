// What the grammar's actions fill in while one line is parsed.
#pragma once

#include "syntax/ast.hpp"

namespace plotc {

enum class LineRule : std::uint8_t { Statement, PlotLine, NodeHeader, Declaration, Override, State, DriveCase };

struct LineState {
    /// The grammar recurses on brackets, so this bounds its stack.
    static constexpr unsigned max_depth = 128;

    LineState(const SourceFile& source, Ast& tree) : file(source), ast(tree) {}

    /// Applies `rule` to `line`, which has no indentation. False if it met a problem.
    bool parse(LineRule rule, Slice line);

    struct Checkpoint {
        std::size_t terms;
        bool had_problem;
    };
    Checkpoint checkpoint() const { return {ast.terms.size(), has_problem()}; }

    bool keep_or_undo(Checkpoint before, bool matched) {
        if (before.had_problem || (matched && !has_problem())) {
            return matched;
        }
        ast.terms.resize(before.terms);
        problem = {};
        return false;
    }

    bool is_at_play() const { return !has_own_play && file.view(statement.name) == "Play"; }
    bool has_problem() const { return problem != grammar::Problem{}; }
    /// The terms added since the last call.
    Range take_terms() {
        return {std::exchange(taken_terms, static_cast<std::uint32_t>(ast.terms.size())),
                static_cast<std::uint32_t>(ast.terms.size())};
    }
    /// The parameter, case or override being read, or else the declaration itself.
    Item& item() { return in_item ? ast.items.back() : declaration; }

    const SourceFile& file;
    Ast& ast;

    Statement statement;
    Declaration declaration;
    Slice tags;
    Slice comment;
    grammar::Problem problem{};
    std::uint32_t problem_at = 0;

    unsigned depth = 0;
    const char* no_trailer_before = nullptr;
    std::uint32_t taken_terms = 0;
    bool in_item = false;
    bool after_wide_comma = false;
    bool has_own_play = false;
};

} // namespace plotc
