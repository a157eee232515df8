#include "report_options.hpp"

#include "files.hpp"
#include "output.hpp"
#include "project/bad_settings.hpp"
#include "project_options.hpp"
#include "report/baseline.hpp"
#include "report/ci_formats.hpp"
#include "system/platform.hpp"

#include <fmt/core.h>

namespace plotc::cli {

std::vector<Option> ReportOptions::describe(std::vector<Option> own, std::optional<std::string>& alternation) {
    own.push_back({"--format",
                   &format,
                   "",
                   "How to print the findings",
                   {"pretty", "short", "json", "sarif", "github", "gitlab"}});
    own.push_back({"--strict", &strict, "", "Fail on warnings too"});
    own.push_back({"--alternation",
                   &alternation,
                   "",
                   "How speakers must take turns, in place of the project's mode",
                   {"turns", "strict", "off"}});
    own.push_back(
        {"--baseline", &baseline, "FILE", "Leave out the warnings that FILE lists; with --strict, only new ones fail"});
    own.push_back({"--write-baseline", &write_baseline, "FILE", "List the present warnings in FILE"});
    return own;
}

std::string ReportOptions::stage_baseline(std::vector<Finding>& findings) const {
    if (write_baseline) {
        const std::string text = make_baseline(files(), findings, *write_baseline);
        writer().add_output(*write_baseline, text, baseline_output());
        return fmt::format("{} lists {}", *write_baseline,
                           count_of(subtract_baseline(files(), findings, text, *write_baseline), "warning"));
    }
    if (baseline) {
        const std::size_t accepted = subtract_baseline(
            files(), findings, files().read_source(*baseline, *baseline, Language::Other).text, *baseline);
        log_detail(fmt::format("{} in {} left out", count_of(accepted, "warning"), *baseline));
    }
    return "";
}

Written ReportOptions::commit_with_baseline(const std::string& summary) const {
    Written written = commit_files();
    if (write_baseline) {
        log_info(summary);
    }
    return written;
}

void ReportOptions::apply_baseline(std::vector<Finding>& findings) const {
    commit_with_baseline(stage_baseline(findings));
}

void ReportOptions::show(std::span<const Finding> findings, const JsonExtras& extras) const {
    if (format == "pretty") {
        print(format_pretty(findings, output_paint()));
    } else if (format == "short") {
        print(format_short(findings));
    } else if (format == "json") {
        print(format_json(findings, extras));
    } else if (format == "sarif") {
        print(format_sarif(findings, PLOTC_VERSION));
    } else {
        print(format == "github" ? format_github(findings) : format_gitlab(findings));
    }
    flush_output();
}

Status ReportOptions::report(std::vector<Finding>& findings, const JsonExtras& extras) const {
    apply_baseline(findings);
    show(findings, extras);
    return status_of(findings);
}

Status ReportOptions::run(const std::function<Status()>& verb, const JsonExtras& when_stopped) const {
    try {
        return verb();
    } catch (const BadSettings& bad) {
        show(bad.findings, when_stopped);
        // Where the report goes to a file or a program, the log must still say why the status is 2.
        if (!platform::is_terminal(platform::Stream::Output)) {
            log_failure(bad.what(), bad.help);
        }
        return Status::Trouble;
    }
}

Status ReportOptions::status_of(std::span<const Finding> findings) const {
    return (strict ? findings.size() : count(findings, Severity::Error)) > 0 ? Status::Findings : Status::Clean;
}

} // namespace plotc::cli
