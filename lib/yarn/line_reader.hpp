// Applies the rules of grammar/yarn to a part of one line, and holds what their actions fill in.
#pragma once

#include "yarn/script.hpp"

namespace plotc::yarn {

struct LineReader {
    enum class Expecting : std::uint8_t { Statement, StatementInEnum, When };

    /// The grammar recurses on brackets, so this bounds its stack.
    static constexpr unsigned max_depth = 128;

    LineReader(const SourceFile& source, Script& tree) : file(source), script(tree) {}

    /// Reads one statement from the start of `rest`. After a problem it has no terms, and takes all of `rest`.
    void read(Expecting what, Slice rest);

    /// The terms added since the last call.
    Range take_terms() {
        const auto size = static_cast<std::uint32_t>(script.terms.size());
        return {std::exchange(taken_terms, size), size};
    }

    const SourceFile& file;
    Script& script;

    Statement statement;
    std::uint32_t end = 0; ///< Where the next statement of the line may start.
    Slice comment;
    Slice odd_escape; ///< The first backslash that escapes nothing.
    SyntaxProblem problem = SyntaxProblem::None;
    std::uint32_t problem_at = 0;

    unsigned depth = 0;
    std::uint32_t taken_terms = 0;
    std::vector<std::uint16_t> argument_counts; ///< Of the calls that are open.
};

/// Says in a writer's words why the reader's last statement could not be read.
void report_problem(const LineReader& reader, Diagnostics& diagnostics);

} // namespace plotc::yarn
