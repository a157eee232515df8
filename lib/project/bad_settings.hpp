#pragma once

#include "report/finding.hpp"

namespace plotc {

/// A project cannot be opened, because the files that say what is in it have mistakes. Its message is that of the
/// first, with its file, line and column.
struct BadSettings : FailureWithFindings {
    using FailureWithFindings::FailureWithFindings;
};

/// Throws BadSettings if there are any `mistakes`.
void require_sound_settings(const Sources& sources, Diagnostics mistakes);

} // namespace plotc
