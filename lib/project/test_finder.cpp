#include "project/test_finder.hpp"

#include "project/script_finder.hpp"

#include <fmt/core.h>

namespace plotc {

void TestFinder::add(const std::string& path) {
    if (request_.tests != TestUse::Ignore) {
        found_.insert(path);
    }
}

void TestFinder::add_named(const std::string& path) {
    add(path);
    if (request_.named_only) {
        project_.remarks.push_back(fmt::format("{} is left as it is; this works on .dlg and .plot files",
                                               request_.file_system->shown_path(path)));
    }
}

void TestFinder::add_beyond_sources(const std::string& folder, std::span<const std::string> files) {
    const FileSystem& file_system = *request_.file_system;
    for (const std::string& path : files) {
        if (!is_test_name(path) || found_.contains(path) ||
            config_path_for(file_system, path, std::nullopt).value_or(*request_.config) != request_.config) {
            continue;
        }
        if (is_within(project_.root, folder)) {
            beyond_sources_.insert(path);
        } else {
            add(path);
        }
    }
}

std::vector<std::string> TestFinder::folders_around() const {
    if (found_.empty() || request_.config) {
        return {};
    }
    // The search stops at the working folder, so that a stray file cannot send it over the whole disk.
    const std::string top = request_.file_system->working_folder();
    std::vector<std::string> folders{parent_path(*found_.begin())};
    while (folders.back() != top && is_within(folders.back(), top)) {
        folders.push_back(parent_path(folders.back()));
    }
    return folders;
}

void TestFinder::share_out(std::span<YarnProject> yarn_projects, const std::map<std::string, ProjectFile>& scripts) {
    for (const YarnProject& yarn : yarn_projects) {
        for (const std::string& path : yarn.tests) {
            found_.erase(path);
            beyond_sources_.erase(path);
        }
    }
    for (const std::string& path : beyond_sources_) {
        if (!found_.contains(path)) {
            project_.remarks.push_back(
                fmt::format("{} is not run, as `sources` in plotc.toml does not cover it; add it there, or name it",
                            request_.file_system->shown_path(path)));
        }
    }
    const auto is_loose = [&](const auto& script) {
        return script.second.language != Language::Other &&
               std::ranges::none_of(yarn_projects, [&](const YarnProject& yarn) {
                   return yarn.files.contains(script.first) || yarn.left_out.contains(script.first);
               });
    };
    if (found_.empty() || yarn_projects.empty() || std::ranges::any_of(scripts, is_loose)) {
        return;
    }
    if (yarn_projects.size() == 1) {
        yarn_projects.front().tests.merge(found_);
    } else if (const auto stray = std::ranges::find_if(found_, is_named_); stray != found_.end()) {
        const std::string doubt = fmt::format("{} lies in none of the Yarn projects here, so its story is not known",
                                              request_.file_system->shown_path(*stray));
        if (request_.tests == TestUse::Run) {
            throw Failure(doubt, "move it beside the scripts that it tests, or name it together with one .yarnproject");
        }
        project_.remarks.push_back(doubt);
    }
    found_.clear();
}

bool TestFinder::has_named(const std::set<std::string>& tests) const {
    return request_.tests != TestUse::Ignore && std::ranges::any_of(tests, is_named_);
}

void TestFinder::add_to(std::map<std::string, ProjectFile>& files) const {
    // Paths that hold scripts and no test stand for their project, and so for all of its tests.
    const bool takes_all =
        request_.tests == TestUse::Check ||
        (!has_named() && std::ranges::any_of(files, [&](const auto& script) { return is_named_(script.first); }));
    const std::string piped = std::ranges::count(request_.paths, "-") > 0 ? absolute_path_of(request_, "-") : "";
    for (const std::string& path : found_) {
        if (takes_all || is_named_(path)) {
            files[path] = {.language = Language::Other, .is_stdin = path == piped, .is_test = true};
        }
    }
}

} // namespace plotc
