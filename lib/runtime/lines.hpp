// A line or an option of the running node, put into words.
#pragma once

#include "plotc/interpreter.hpp"

namespace plotc {

/// A line where it is shown. One that a menu borrows from another node has that node's instance and arguments.
struct LineSite {
    const Step& step;
    InstanceId instance;
    const Arguments* arguments = nullptr;
};

/// Adds to `turns` those of the forms that it shows. Throws Fault.
Line render_line(const Bundle& bundle, const State& state, Host& host, const LineSite& site, std::vector<Turn>& turns);

/// Draws nothing and never faults.
/// The guard may be there to keep the text from faulting, as in `* [if n > 0] Split it {12 / n} ways`.
Line render_locked(const Bundle& bundle, const State& state, Host& host, const LineSite& site);

} // namespace plotc
