// Checks the game's overrides by the rules that the compiler has for an `instance`. Refusals are std::invalid_argument.
#pragma once

#include "plotc/interpreter.hpp"
#include "plotc/scene.hpp"

namespace plotc {

/// The command has the parameter, but does not expose it.
struct NotExposed : Fault {
    using Fault::Fault;
};

/// What a Setting's name means in `graph`, with no value yet. Throws Fault.
SceneValue find_override_target(const Bundle& bundle, GraphId graph, std::string_view name);

/// The name that a Setting gives this target.
std::string override_name(const Bundle& bundle, StepId step, std::uint32_t target);
const Type& override_type(const Bundle& bundle, StepId step, std::uint32_t target);

/// What the game gives for `holder` in `graph`, as a value of `type`, with names looked up. Throws Fault.
Value fit_given(const Bundle& bundle, GraphId graph, const Type& type, std::string_view holder, Value value);

/// `value` as the target holds it in an instance of `graph`, with names looked up. Throws Fault.
Value fit_override(const Bundle& bundle, GraphId graph, StepId step, std::uint32_t target, Value value);

KeyedInstance make_keyed(const Bundle& bundle, InstanceId base, std::string_view key,
                         std::span<const Setting> settings);

/// Adds `keyed`, or replaces the one of the same key and graph, and gives its id.
InstanceId put_keyed(const Bundle& bundle, State& state, KeyedInstance keyed);

/// A param that has no value in `instance`, which may be keyed.
std::optional<VariableId> missing_param(const Bundle& bundle, const State& state, InstanceId instance);

} // namespace plotc
