// A node's steps as what they say, so that they can be compared with those of another bundle.
#pragma once

#include "compat/alignment.hpp"
#include "plotc/bundle.hpp"

#include <vector>

namespace plotc {

/// One item for each step. Statements that would derive the same id, but for their order, have the same content.
std::vector<OutlinedStep> outline_of(const Bundle& bundle, NodeId node);

/// A guard shares the id of the statement under it, which is then the next step. This gives that statement.
StepId statement_under(const Bundle& bundle, StepId id);
/// Whether `id` is the second step of such a pair.
bool shares_id_of_guard(const Bundle& bundle, StepId id);
/// The first step from `id` on that is no guard and starts no group: the one that a `[once]` derives its id from.
StepId first_deed(const Bundle& bundle, StepId id);

} // namespace plotc
