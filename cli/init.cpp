#include "edit/pipeline_files.hpp"
#include "edit/starter.hpp"
#include "files.hpp"
#include "output.hpp"
#include "verb.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct InitOptions {
    std::string folder = ".";
    bool hook = false;
    std::optional<std::string> ci;
    std::optional<std::string> package;
};

void write_starter(const std::string& folder) {
    const std::vector<std::string> paths = stage_starter_project(writer(), folder);
    commit_files();
    for (const std::string& path : paths) {
        log_info("wrote " + path);
    }
    log_info(fmt::format("next: plotc play{}", folder == "." ? "" : " " + folder));
}

void write_pipeline(const InitOptions& options) {
    PipelineWishes wishes{options.folder, options.hook, std::nullopt, options.package.value_or(PLOTC_PACKAGE_URL),
                          "plotc-" PLOTC_VERSION ".tgz"};
    if (options.ci) {
        wishes.ci = *options.ci == "github" ? CiService::GitHub : CiService::GitLab;
    }
    const StagedPipeline staged = stage_pipeline(writer(), wishes);
    commit_files();
    for (const PipelineFile& file : staged.files) {
        if (file.state == PipelineFile::State::InTheWay) {
            log_warning(file.path + " exists already, and was left as it is; add these lines to it:");
            print(file.lines_to_add);
        } else {
            log_info(file.state == PipelineFile::State::Written ? "wrote " + file.path
                                                                : file.path + " is set up already");
        }
    }
    if (staged.missing_package) {
        log_warning(fmt::format("CI needs {}: copy that file there from plotc's release, and commit it",
                                *staged.missing_package));
    }
    log_info(options.hook ? "next: commit these files, and run `pre-commit install` in each clone"
                          : "next: commit these files");
}

Status run_init(const InitOptions& options) {
    if (options.hook || options.ci) {
        write_pipeline(options);
    } else if (options.package) {
        throw Failure("--package does nothing by itself", "add --hook or --ci");
    } else {
        write_starter(options.folder);
    }
    return Status::Clean;
}

} // namespace

Verb init_verb() {
    const auto options = std::make_shared<InitOptions>();
    return {"init",
            "Write a small project to start from, or add checks to one",
            {"plotc init my-story  Make the folder `my-story`, with a dialogue, a cutscene and tests in it.",
             "plotc init --hook --ci github  Have this project checked at each commit, and on GitHub."},
            {{"DIR", &options->folder, "DIR", "The project's folder; `.` by default"},
             {"--hook", &options->hook, "", "Add a pre-commit hook to an existing project"},
             {"--ci", &options->ci, "", "Add a CI job to an existing project", {"github", "gitlab"}},
             {"--package", &options->package, "FILE",
              "The path or address of plotc's npm package, for the hook and the job"}},
            [options] { return run_init(*options); }};
}

} // namespace plotc::cli
