// What verify took for granted, in words and as JSON, each with the setting that changes it.
#pragma once

#include "verify/verify.hpp"

namespace plotc {

/// Empty if there are none.
std::string assumptions_as_text(const verify::Assumptions& assumptions);
void write_assumptions(JsonWriter& json, const verify::Assumptions& assumptions);

} // namespace plotc
