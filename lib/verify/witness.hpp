// A playthrough as the moves that the game, the player and the dice made, and as JSON.
#pragma once

#include "base/json_writer.hpp"
#include "plotc/interpreter.hpp"

#include <functional>

namespace plotc::verify {

struct Move {
    enum class Is : std::uint8_t { Start, Choose, Roll, Set, Answer };

    Is is{};
    std::uint32_t subject = 0; ///< The entry's index, the option's step, the variable or the function.
    Value value;               ///< For Choose, the option's index in its menu.
    std::uint64_t tick = 0;    ///< How many steps its run had taken.
    bool is_repeat = false;    ///< An Answer that the game has given already since it last had control.
};

struct Witness {
    enum class Shows : std::uint8_t { Place, EmptyMenu, SoftLock, Fault };

    Shows shows = Shows::Place;
    std::vector<Move> moves;
    std::uint64_t ticks = 0; ///< How many steps the last run takes.
};

/// With its `$` in a Yarn story.
std::string written_name(const Bundle& bundle, VariableId variable);

/// Where playthroughs and replays begin. A Yarn game may have any saliency, so any open member of a group can be
/// picked.
State searched_state(const Bundle& bundle);

void write_witness(JsonWriter& json, const Bundle& bundle, const Witness& witness);

/// Reads a witness, a finding that holds one, or a report, whose first is taken. Throws a Failure that names `name`.
Witness read_witness(const Bundle& bundle, std::string_view json, const std::string& name);

struct Audience {
    std::function<void(const Event&)> on_event;
    /// With the move in words, such as "choose `Open the door`".
    std::function<void(const Move&, const std::string&)> on_move;
};

/// Plays `witness` with nothing but the runtime, and gives the state it stops in. Throws a Failure if it does not fit.
State replay(const Bundle& bundle, const Witness& witness, const Audience& audience);

/// One phrase for each move.
std::vector<std::string> describe(const Bundle& bundle, const Witness& witness);

} // namespace plotc::verify
