// Overrides that come from the game's scene instead of an `instance` declaration. See Player::start.
#pragma once

#include "plotc/value.hpp"

namespace plotc {

/// A param, or an exposed argument of one command.
struct Overridable {
    std::string name;    ///< `coins`, or `id.parameter`.
    std::string command; ///< Empty for a param.
    Type type;           ///< With its range.
    bool is_required = false;
    std::optional<Value> value; ///< What it is unless overridden, if that is a constant.
};

/// What can be overridden in a graph or a declared instance: its params, then its arguments in script order. Throws
/// std::invalid_argument if the story has no such graph.
std::vector<Overridable> list_overridable(const Bundle& bundle, std::string_view graph);

/// An enum case, a link or an animator state may be given as its name.
struct Setting {
    std::string name;
    Value value;
};

} // namespace plotc
