// What was known of the workspace after one round of compiling. None of it changes, so any thread may read it.
#pragma once

#include "cards/story.hpp"

namespace plotc::lsp {

/// One project, compiled.
struct Checked {
    std::shared_ptr<const FileSystem> files; ///< What the project points to.
    std::string path;                        ///< Given this in its working folder, plotc opens the same project.
    Compilation compilation;
    Table<FileId, std::string> real_paths;
    std::map<std::string, FileId, std::less<>> by_real_path;
};

/// What verify adds to the findings of a compile.
struct Proved {
    std::vector<Finding> findings;    ///< Each with its playthrough after its help.
    std::vector<cards::Proof> proofs; ///< The same, with their playthroughs apart.
    std::string verdict;              ///< What was decided, and what was assumed.
};

struct ProjectState {
    /// The last compile. While plotc.toml is being typed it may be an old one, which still serves for completion.
    std::shared_ptr<const Checked> checked;
    bool is_current = false;
    std::shared_ptr<const Proved> proved; ///< Null until verify is done with this very compile.
};

/// Why some scripts could not be checked at all.
struct Obstacle {
    std::shared_ptr<const FileSystem> files;
    std::string folder; ///< It holds those scripts.
    std::string message;
    std::shared_ptr<const FailureWithFindings> causes; ///< If they lie in a file.
};

struct Snapshot {
    struct Found {
        const ProjectState* project = nullptr;
        FileId file = none<FileId>;
    };

    std::vector<ProjectState> projects; ///< One that lies inside another comes first.
    std::vector<Obstacle> obstacles;
    std::vector<std::string> remarks;
    std::uint64_t compiles = 0; ///< How many there have been so far.

    /// The nearest project that has this file.
    Found find(std::string_view real_path) const {
        for (const ProjectState& project : projects) {
            const auto& files = project.checked->by_real_path;
            if (const auto found = files.find(real_path); found != files.end()) {
                return {&project, found->second};
            }
        }
        return {};
    }
};

} // namespace plotc::lsp
