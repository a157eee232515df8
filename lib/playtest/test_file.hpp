// One .playtest file, parsed. Like a script's tree it is flat, and points into the source.
#pragma once

#include "base/diagnostic.hpp"
#include "grammar/playtest_kinds.hpp"
#include "syntax/ast.hpp"

namespace plotc::playtest {

struct WrittenStep {
    Does does = Does::Nothing;
    By by = By::Text;
    bool is_broken = false;
    Slice line;      ///< Without indentation and comment.
    Slice subject;   ///< The text, id, command, link, variable or seed, with no sign before it.
    Slice arguments; ///< Of `see @Command`.
    Range operands;  ///< Rows of `TestFile::operands`.
};

struct TestFile {
    Ast ast;                        ///< It holds only the terms of the expressions.
    std::vector<Range> operands;    ///< The terms of each.
    std::vector<WrittenStep> steps; ///< The first, if there is any, is a `test` line.
};

/// Gives a tree for broken input too: a line that cannot be read gets one diagnostic, and the next is read as usual.
TestFile parse_tests(FileId id, const SourceFile& file, Diagnostics& diagnostics);

} // namespace plotc::playtest
