#include "project_options.hpp"

#include "files.hpp"
#include "output.hpp"
#include "system/activity.hpp"

#include <fmt/core.h>

namespace plotc::cli {

std::vector<Option> ProjectOptions::describe(std::vector<Option> own) {
    own.insert(own.begin(), {"PATH", &paths, "PATH", "Files or folders; `.` by default, and `-` for standard input"});
    own.push_back({"--config", &config, "FILE", "The plotc.toml to use, in place of the nearest one"});
    own.push_back(
        {"--as", &named_as, "", "Read the named files as this, whatever their extension", {"dlg", "plot", "yarn"}});
    own.push_back({"--stdin-name", &stdin_name, "FILE", "The file that standard input stands for"});
    return own;
}

Request ProjectOptions::request() const {
    Request made{&files(), paths, config, stdin_name};
    if (named_as) {
        made.named_as = language_of("named." + *named_as);
    }
    made.alternation = alternation ? parse_alternation(*alternation) : std::nullopt;
    made.checks_translations = checks_translations;
    made.reads_game = made.checks_game = checks_game;
    return made;
}

Project open(const Request& request) {
    activity.task = std::ranges::count(request.paths, "-") > 0 ? nullptr : "reading"; // someone may be typing
    Project project = open_project(request);
    for (const std::string& remark : project.remarks) {
        log_warning(remark);
    }
    if (log_level() == LogLevel::Verbose) {
        for (const SourceFile& file : project.sources) {
            if (file.lines_left_out_above == 0) {
                log_detail(fmt::format("read {} ({} bytes)", file.path, file.text.size()));
            }
        }
        // The stories of one Unity project all have its details.
        static std::set<std::string> said;
        for (const std::string& detail : project.details) {
            if (said.insert(detail).second) {
                log_detail(detail);
            }
        }
    }
    return project;
}

} // namespace plotc::cli
