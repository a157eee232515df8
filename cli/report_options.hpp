// What the verbs that report findings have in common.
#pragma once

#include "project/compile.hpp"
#include "report/formats.hpp"
#include "verb.hpp"

namespace plotc::cli {

struct ReportOptions {
    std::string format = "pretty";
    bool strict = false;

    /// The verb's own options, followed by these.
    std::vector<Option> describe(std::vector<Option> own, std::optional<std::string>& alternation);

    /// Prints the findings in the chosen format, and gives the status that they call for.
    Status report(std::span<const Finding> findings, const JsonExtras& extras = {}) const;
};

} // namespace plotc::cli
