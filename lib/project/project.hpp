// From the paths on a command line to the files of a project, read and decoded.
#pragma once

#include "base/files.hpp"
#include "project/config.hpp"

namespace plotc {

struct Request {
    std::vector<std::string> paths; ///< `-` is standard input; none means `.`.
    std::optional<std::string> config;
    std::string stdin_name = "stdin.dlg";
    std::optional<Language> named_as; ///< How to read the files that are named outright.
    std::optional<Alternation> alternation;
    /// For verbs that work on each file alone: skips reading what lies outside the paths.
    bool named_only = false;
};

struct ProjectFile {
    std::string path; ///< Absolute.
    Language language = Language::Dialogue;
    bool is_named = true; ///< It is one of the paths, or under one.
    bool is_stdin = false;
};

struct Project {
    std::string root; ///< The folder of plotc.toml; without one, the working folder.
    Config config;
    /// plotc.toml first, if there is one, then the scripts in the order of their names.
    Table<FileId, ProjectFile> files;
    Sources sources;
    /// What else the result depends on: the folders that were searched, and files that scripts name.
    Listing searched;
    std::vector<std::string> remarks; ///< For the log: what was passed over that the user may have expected.
};

/// One request for each project that the paths lie in.
std::vector<Request> split_by_project(const Request& request);

/// Throws Failure, also if there is no script or the paths lie in several projects.
Project open_project(const Request& request);

/// Whether a file of this name is something that a project is made from, and so not a bundle.
bool is_source_name(std::string_view path);

/// Reads and decodes one file. Throws Failure.
SourceFile read_source(const std::string& path, std::string shown, Language language);

} // namespace plotc
