// A playthrough as the moves that the game, the player and the dice made, and as JSON.
#pragma once

#include "base/json_writer.hpp"
#include "plotc/interpreter.hpp"
#include "runtime/finder.hpp"

#include <functional>

namespace plotc::verify {

struct Move {
    enum class Is : std::uint8_t { Start, Choose, Roll, Set, Answer, Stop, Patch };

    Is is{};
    /// The entry's index, the option's step, the variable or the function; for Stop and Patch, the steps since the last
    /// choice.
    std::uint32_t subject = 0;
    Value value;            ///< For Choose, the option's index in its menu; for Patch, the save.
    std::uint64_t tick = 0; ///< How many steps its run had taken.
    bool is_repeat = false; ///< An Answer that the game has given already since it last had control.
    bool is_aside = false;  ///< A Roll or an Answer for the condition of a claim, which is no part of a witness.
};

struct Witness {
    enum class Shows : std::uint8_t { Place, EmptyMenu, SoftLock, Fault, End };

    Shows shows = Shows::Place;
    std::vector<Move> moves;
    std::uint64_t ticks = 0; ///< How many steps the last run takes.
    /// If it begins by loading a save: that, and the one playthrough of the old story that has led to it.
    std::string save;
    std::vector<Witness> before;
    bool ends_in_save = false;
};

/// With its `$` in a Yarn story.
std::string written_name(const Bundle& bundle, VariableId variable);

/// As a script would write it.
std::string as_written(const Bundle& bundle, const Value& value);

/// False if the order of each `{shuffle: ...}` changes nothing but words that the story never reads.
bool can_shuffled_text_matter(const Bundle& bundle);

/// Where playthroughs and replays begin. A Yarn game may have any saliency, so any open member of a group can be
/// picked. Shuffled text is drawn by the dice only if that can matter.
State searched_state(const Bundle& bundle);

/// The same once `save` is loaded over `first`. If its place is lost, the run begins again, as `plotc play` has it.
State load_for_search(const Bundle& bundle, SaveFinder& finder, const State& first, std::string_view save);

/// `old` is needed only for one that has a `before`.
void write_witness(JsonWriter& json, const Bundle& bundle, const Witness& witness, const Bundle* old = nullptr);

/// Reads a witness, a finding that holds one, or a report, whose first is taken. Throws a Failure that names `name`.
Witness read_witness(const Bundle& bundle, std::string_view json, const std::string& name);

struct Audience {
    std::function<void(const Event&)> on_event;
    /// With the move in words, such as "choose `Open the door`".
    std::function<void(const Move&, const std::string&)> on_move;
    /// With where the step ran, and the state after it. It comes before the step's event.
    std::function<void(const Frame&, const State&)> on_step;
};

/// Plays `witness` with nothing but the runtime, and gives the state it stops in. Throws a Failure if it does not fit.
State replay(const Bundle& bundle, const Witness& witness, const Audience& audience);

/// `witness` without the values from the game that make no difference to the way that it goes, nor to what the
/// variables in `kept` end with.
Witness plainly(const Bundle& bundle, Witness witness, std::span<const VariableId> kept = {});

/// One phrase for each move.
std::vector<std::string> describe(const Bundle& bundle, const Witness& witness);

} // namespace plotc::verify
