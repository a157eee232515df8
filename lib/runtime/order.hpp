// Which part of varying text, or which choice of a group, comes next. docs/runtime.md has the rules.
#pragma once

#include "plotc/interpreter.hpp"

namespace plotc {

/// What a save keeps the position of a form under: its id, with `/1` for the second of that id, and so on.
std::string form_key(std::string id, std::uint32_t number);

/// The part, from 1, that `form` shows until it moves on.
std::int32_t current_part(const Bundle& bundle, const State& state, Host& host, InstanceId instance, FormId form);

/// Moves each form on, past the part that it has shown.
void take_turns(const Bundle& bundle, State& state, std::span<const Turn> turns);

/// Leaves in `open` the choices that `group` may pick now, which is all of them if it has no Order.
void keep_next_in_order(const Bundle& bundle, State& state, InstanceId instance, const Step& group,
                        std::vector<Offer>& open);

/// Remembers that `group` has picked `choice`.
void note_pick(const Bundle& bundle, State& state, InstanceId instance, const Step& group, StepId choice);

} // namespace plotc
