// What the verbs that read a project have in common.
#pragma once

#include "driver/compile.hpp"
#include "verb.hpp"

#include <deque>

namespace plotc::cli {

struct ProjectOptions {
    std::vector<std::string> paths;
    std::optional<std::string> config;
    std::string stdin_name = "stdin.dlg";
    std::optional<std::string> named_as;
    std::optional<std::string> alternation;
    bool checks_translations = false;
    bool checks_game = false;

    /// These options, followed by the verb's own.
    std::vector<Option> describe(std::vector<Option> own);
    Request request() const;
};

/// Keeps `value` for good. Freeing a large story piece by piece, just before the process ends, is wasted time.
template <class T> T& keep_until_exit(T value) {
    static auto& kept = *new std::deque<T>;
    return kept.emplace_back(std::move(value));
}

/// open_project, with its remarks logged.
Project open(const Request& request);

} // namespace plotc::cli
