#pragma once

#include "sema/compiler.hpp"

namespace plotc {

/// Compiles the arguments of a command, with the defaults of those left out. False if any is wrong.
bool compile_arguments(Compiler& compiler, const Statement& statement, CommandId command);

/// Reads one argument, which is bare text, a quoted string or a placeholder, as the type that is wanted.
Operand compile_argument(Compiler& compiler, const Argument& argument, const Wanted& wanted,
                         bool reads_wide_bars = false);

} // namespace plotc
