#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "edit/tagging.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project_options.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct TagOptions {
    ProjectOptions project;
    bool only_checks = false;
};

void warn_of_untaggable(const Sources& sources, const Tagging& tagging) {
    std::vector<Span> spans;
    std::ranges::transform(tagging.left_out, std::back_inserter(spans), &Note::span);
    const std::vector<Location> locations = locate(sources, spans);
    for (std::size_t i = 0; i < locations.size(); ++i) {
        log_warning(fmt::format("{}:{}: left without an id: {}", locations[i].file, locations[i].line,
                                tagging.left_out[i].message));
    }
}

std::string summarise_tags(const Sources& sources, const FileEdits& change, bool only_checks) {
    const std::string path = printable(sources[change.file].path);
    const std::string lines = count_of(change.edits.size(), "line");
    return only_checks ? fmt::format("{}:{}: {} with no #id\n", path,
                                     locate(sources, std::span(&change.edits.front().span, 1)).front().line, lines)
                       : fmt::format("{}: tagged {}\n", path, lines);
}

Status run_tag(const TagOptions& options) {
    if (std::ranges::count(options.project.paths, "-") > 0) {
        throw Failure("`tag` changes files, and cannot change standard input", "name the script or its folder");
    }
    std::string summary;
    for (const Request& request : split_by_project(options.project.request())) {
        Compilation compilation = compile(open(request));
        if (compilation.has_errors()) {
            std::erase_if(compilation.findings, [](const Finding& found) { return found.severity != Severity::Error; });
            print(format_pretty(compilation.findings, output_paint()));
            log_info("nothing is tagged until these errors are mended, since mending them may change ids");
            return Status::Findings;
        }
        const Tagging tagging = tag_scripts(compilation);
        warn_of_untaggable(compilation.project.sources, tagging);
        for (const FileEdits& change : prove_edits(compilation, tagging.edits, Promise::SameStory)) {
            summary += summarise_tags(compilation.project.sources, change, options.only_checks);
            if (!options.only_checks) {
                stage_edits(writer(), compilation.project, change);
            }
        }
    }
    commit_files();
    print(summary);
    const bool any = !summary.empty();
    if (!any || options.only_checks) {
        log_info(any ? "`plotc tag` without --check writes them" : "nothing to tag in the scripts");
    }
    return any && options.only_checks ? Status::Findings : Status::Clean;
}

} // namespace

Verb tag_verb() {
    const auto options = std::make_shared<TagOptions>();
    return {"tag",
            "Write each line's id into its script, so that saves and translations survive edits",
            {"plotc tag story  Add `#id:` to every line, option, command and [once] that lacks one.",
             "plotc tag --check story  Change nothing, and fail if any id is not written down."},
            options->project.describe({{"--check", &options->only_checks, "", "Only list the files that lack ids"}}),
            [options] { return run_tag(*options); }};
}

} // namespace plotc::cli
