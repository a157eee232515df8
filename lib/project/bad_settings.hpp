#pragma once

#include "base/failure.hpp"
#include "report/finding.hpp"

#include <memory>

namespace plotc {

/// A project cannot be opened, because the files that say what is in it have mistakes. A caller that can show findings
/// shows these; for any other it is a Failure that gives the first, with its file, line and column.
struct BadSettings : Failure {
    BadSettings(const Failure& summary, std::shared_ptr<const Sources> files, std::vector<Finding> mistakes)
        : Failure(summary), sources(std::move(files)), findings(std::move(mistakes)) {}

    std::shared_ptr<const Sources> sources; ///< The findings point into these.
    std::vector<Finding> findings;
};

/// Throws BadSettings if there are any `mistakes`.
void require_sound_settings(const Sources& sources, Diagnostics mistakes);

} // namespace plotc
