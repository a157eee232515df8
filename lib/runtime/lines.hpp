// A line or an option of the running node, put into words.
#pragma once

#include "plotc/interpreter.hpp"

namespace plotc {

/// Throws Fault.
Line render_line(const Bundle& bundle, const State& state, Host& host, const Step& step, InstanceId instance);

/// Draws nothing and never faults.
/// The guard may be there to keep the text from faulting, as in `* [if n > 0] Split it {12 / n} ways`.
Line render_locked(const Bundle& bundle, const State& state, Host& host, const Step& step, InstanceId instance);

} // namespace plotc
