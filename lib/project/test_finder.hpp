// Which .playtest files a request takes in, and which story each belongs to. It is a part of the search for scripts.
#pragma once

#include "project/project.hpp"
#include "project/yarn_project.hpp"

namespace plotc {

class TestFinder {
  public:
    /// `is_named` tells whether a path is one of the request's, or under one.
    TestFinder(const Request& request, Project& project, std::function<bool(const std::string&)> is_named)
        : request_(request), project_(project), is_named_(std::move(is_named)) {}

    void add(const std::string& path);
    void add_named(const std::string& path);
    /// Takes the tests that `sources` leaves out of a folder that is named. If that is the whole project, it remarks on
    /// them instead, lest silence pass for an all-clear.
    void add_beyond_sources(const std::string& folder, std::span<const std::string> files);

    /// Where to look for their story if no path holds one, nearest first.
    std::vector<std::string> folders_around() const;
    /// Leaves to each Yarn project the tests that are its own. `scripts` are all that were found, theirs too.
    void share_out(std::span<YarnProject> yarn_projects, const std::map<std::string, ProjectFile>& scripts);

    bool has_named(const std::set<std::string>& tests) const;
    bool has_named() const { return has_named(found_); }
    void add_to(std::map<std::string, ProjectFile>& files) const;

  private:
    const Request& request_;
    Project& project_;
    std::function<bool(const std::string&)> is_named_;
    std::set<std::string> found_;
    std::set<std::string> beyond_sources_;
};

} // namespace plotc
