#pragma once

#include "sema/scope.hpp"

namespace plotc {

/// The row, in its animator's states, of the one that `path` names. Reports at `slice` if there is no single one.
std::optional<std::uint32_t> resolve_animator_state(const Scope& scope, AnimatorId animator, std::string_view path,
                                                    Slice slice);

/// Compiles the cases under a `drive` declaration, and gives its variable the `else` as first value.
void define_drive(Analysis& analysis, const Scope& scope, VariableId variable);

} // namespace plotc
