// The game's commands. One that is declared is checked, and stored typed like any other; one that is not goes to the
// game as text, to be split into words once its values are filled in.
#pragma once

#include "yarn/coder.hpp"

namespace plotc::yarn {

/// A word of a command, as the runtime will split it.
struct Word {
    Slice slice;
    std::string text; ///< A pattern, if it has holes.
    std::vector<Hole> holes;
    bool is_quoted = false;

    /// Whether it is one `{value}` and nothing more.
    bool is_value() const { return holes.size() == 1 && text == "{0}"; }
};

std::vector<Word> words_of(const Unit& unit, const Statement& command, std::span<const Hole> holes);

/// Sets the step's command and operands.
void compile_command(const Program& program, const Unit& unit, const Statement& command, Fragment& out, Step& step);

/// Whether a .dlg file could declare a command of this name.
bool is_declarable(std::string_view name);

/// As Unity's Yarn Spinner reads an argument of this kind; nothing if it does not.
std::optional<Value> read_argument(std::string_view text, Kind kind);

} // namespace plotc::yarn
