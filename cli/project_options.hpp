// What the verbs that read a project have in common.
#pragma once

#include "project/compile.hpp"
#include "verb.hpp"

namespace plotc::cli {

struct ProjectOptions {
    std::vector<std::string> paths;
    std::optional<std::string> config;
    std::string stdin_name = "stdin.dlg";
    std::optional<std::string> named_as;
    std::optional<std::string> alternation;

    /// These options, followed by the verb's own.
    std::vector<Option> describe(std::vector<Option> own);
    Request request() const;
};

/// open_project, with its remarks logged.
Project open(const Request& request);

/// Reads and validates a bundle of either kind. Throws Failure.
Bundle read_bundle(const std::string& path);

} // namespace plotc::cli
