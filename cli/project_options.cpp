#include "project_options.hpp"

#include "emit/json.hpp"
#include "files.hpp"
#include "output.hpp"
#include "runtime/format.hpp"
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
            log_detail(fmt::format("read {} ({} bytes)", file.path, file.text.size()));
        }
    }
    return project;
}

Bundle read_bundle(const std::string& path) {
    constexpr std::size_t largest_bundle = 0xFFFFFFFFU; // its offsets have 32 bits
    try {
        if (MappedFile mapped = files().map(path); mapped.bytes.starts_with(format::magic)) {
            return load_bundle(mapped.bytes, std::move(mapped.owner));
        }
        std::optional<std::string> bytes =
            path == "-" ? files().read_standard_input(largest_bundle).bytes : files().read(path, largest_bundle).bytes;
        if (!bytes) {
            throw BundleError("this is too large to be a bundle");
        }
        return load_any_bundle(std::move(*bytes));
    } catch (const BundleError& error) {
        throw Failure(fmt::format("{}: {}", path, error.what()), "`plotc build` makes a bundle from the scripts");
    }
}

} // namespace plotc::cli
