#include "edit/starter.hpp"
#include "files.hpp"
#include "output.hpp"
#include "verb.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

Status run_init(const std::string& folder) {
    const std::vector<std::string> paths = stage_starter_project(writer(), folder);
    commit_files();
    for (const std::string& path : paths) {
        log_info("wrote " + path);
    }
    log_info(fmt::format("next: plotc play{}", folder == "." ? "" : " " + folder));
    return Status::Clean;
}

} // namespace

Verb init_verb() {
    const auto folder = std::make_shared<std::string>(".");
    return {"init",
            "Write a small working project to start from",
            {"plotc init my-story  Make the folder `my-story`, with a dialogue and a cutscene in it."},
            {{"DIR", folder.get(), "DIR", "Where to write it; `.` by default"}},
            [folder] { return run_init(*folder); }};
}

} // namespace plotc::cli
