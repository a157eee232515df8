// What the verbs that report findings have in common.
#pragma once

#include "driver/compile.hpp"
#include "report/formats.hpp"
#include "system/file_writer.hpp"
#include "verb.hpp"

namespace plotc::cli {

struct ReportOptions {
    std::string format = "pretty";
    bool strict = false;
    std::optional<std::string> baseline;
    std::optional<std::string> write_baseline;

    /// The verb's own options, followed by these.
    std::vector<Option> describe(std::vector<Option> own, std::optional<std::string>& alternation);

    /// Takes out what the baseline lists, prints the rest in the chosen format, and gives the status that they call
    /// for.
    Status report(std::vector<Finding>& findings, const JsonExtras& extras = {}) const;

    /// Runs a verb. If mistakes in the settings stop it, they are printed as its findings, and the status is 2.
    Status run(const std::function<Status()>& verb, const JsonExtras& when_stopped = {}) const;

    /// The parts of `report`, for a verb that prints `pretty` in its own way.
    void apply_baseline(std::vector<Finding>& findings) const;
    void show(std::span<const Finding> findings, const JsonExtras& extras = {}) const;
    Status status_of(std::span<const Finding> findings) const;

    /// The two halves of `apply_baseline`, for a verb whose own outputs are written with the baseline or not at all.
    /// The first gives the summary that the second logs.
    std::string stage_baseline(std::vector<Finding>& findings) const;
    Written commit_with_baseline(const std::string& summary) const;
};

} // namespace plotc::cli
