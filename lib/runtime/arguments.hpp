// The values of a node's parameters.
#pragma once

#include "plotc/interpreter.hpp"

namespace plotc {

/// What `parameter` of the node of `link` is when it is given nothing. Throws Fault.
Value default_of(const Bundle& bundle, const State& state, Link link, const OwnParameter& parameter);

} // namespace plotc
