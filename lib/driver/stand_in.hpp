// Whatever plays a story outside its game stands in for that game: --set, --state and --start say what the game would.
#pragma once

#include "plotc/player.hpp"

namespace plotc {

/// What the game gives a variable, or else answers to every call of a function.
struct GameValue {
    VariableId variable = none<VariableId>;
    FunctionId function = none<FunctionId>;
    Value value;
};

struct RunStart {
    Link link;
    std::vector<Value> arguments; ///< Each of its parameter's type. Those that have defaults may be left out.
};

// Each of these throws Failure, or a Fault for a value that is out of its range.

/// Of a string, `text` is all of it, quotes too. A set is its cases, as in `Knife, Letter` or `set(Knife, Letter)`.
GameValue read_game_value(const Bundle& bundle, const std::string& name, const std::string& text);
/// `NAME=VALUE`
GameValue read_setting(const Bundle& bundle, const std::string& setting);
/// A link, with any arguments in brackets: `sell("rope", 5)`. `help` is for a graph that only its instances can start.
RunStart read_start(const Bundle& bundle, std::string_view written, std::string help);

/// What stands between the quotes, with its escapes undone; all of `text` if it has none.
std::string unquoted(std::string_view text);

/// Throws std::invalid_argument for a variable that a game cannot set.
void give(const Bundle& bundle, Player& player, const GameValue& given);

/// Applies `NAME=VALUE` and `ANIMATOR=PATH` settings, and provides every function. `tell` hears once of each
/// function that is called with no value set. Throws Failure.
void stand_in_for_game(const Bundle& bundle, Player& player, std::span<const std::string> values,
                       std::span<const std::string> states, const std::function<void(std::string_view)>& tell);

} // namespace plotc
