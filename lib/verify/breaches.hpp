// Where the condition of a claim can be broken.
#pragma once

#include "verify/inquiry.hpp"

namespace plotc::verify {

/// Each is an edge that shows a line or a menu or ends the run, with states for which `condition` does not hold then.
/// Nothing if the budget runs out.
std::optional<std::vector<Target>> find_breaches(Inquiry& inquiry, const Condition& condition);

} // namespace plotc::verify
