// This folder joins the layers above it into whole jobs: compiling, localising, exporting and the like.
//
// `compile` runs the phases in order: parse, build the story, add its translations, lint, and then settle which
// diagnostics are shown and how severe each is. It keeps nothing between calls. A whole compile is quick enough that an
// editor simply calls it again after each change.
#pragma once

#include "playtest/suite.hpp"
#include "project/project.hpp"
#include "report/finding.hpp"
#include "report/stats.hpp"
#include "yarn/script.hpp"

namespace plotc {

/// The story and the findings point into the project's sources, so they travel together.
struct Compilation {
    Project project;
    std::vector<Ast> asts; ///< One for each script; a Yarn script's holds only its comments and unread lines.
    std::vector<yarn::Script> yarn_scripts;
    Story story;
    std::vector<Finding> findings;
    std::vector<LocaleProgress> progress;
    playtest::Suite suite; ///< Its diagnostics have become findings.

    bool has_errors() const { return count(findings, Severity::Error) > 0; }
};

/// A further pass over a story that has no errors, whose diagnostics are treated as the others are.
struct ExtraCheck {
    Phase phase = Phase::Check; ///< It looks for all the rules of this.
    std::function<void(const Compilation&, Diagnostics&)> run;
};

/// Work on a story that compiled, done while the lints run. They may yet find errors, so its result must wait.
/// To make room for it, the statements in `asts` are dropped.
using SideJob = std::function<void(const Story&)>;

Compilation compile(Project project, const ExtraCheck& extra = {}, const SideJob& side_job = {});

/// Only parses; the findings are those of syntax.
Compilation parse_only(Project project);

} // namespace plotc
