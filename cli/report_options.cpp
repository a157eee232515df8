#include "report_options.hpp"

#include "output.hpp"

namespace plotc::cli {

std::vector<Option> ReportOptions::describe(std::vector<Option> own, std::optional<std::string>& alternation) {
    own.push_back({"--format", &format, "", "How to print the findings", {"pretty", "short", "json"}});
    own.push_back({"--strict", &strict, "", "Fail on warnings too"});
    own.push_back({"--alternation",
                   &alternation,
                   "",
                   "How speakers must take turns, in place of the project's mode",
                   {"turns", "strict", "off"}});
    return own;
}

Status ReportOptions::report(std::span<const Finding> findings, const JsonExtras& extras) const {
    if (format == "json") {
        print(format_json(findings, extras));
    } else {
        print(format == "short" ? format_short(findings) : format_pretty(findings, output_paint()));
    }
    return (strict ? findings.size() : count(findings, Severity::Error)) > 0 ? Status::Findings : Status::Clean;
}

} // namespace plotc::cli
