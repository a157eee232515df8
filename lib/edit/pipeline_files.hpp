// The files that make git and CI check a story, for a team that has no compiler.
#pragma once

#include "system/file_writer.hpp"

namespace plotc {

enum class CiService : std::uint8_t { GitHub, GitLab };

struct PipelineWishes {
    std::string folder; ///< The project's. The files go to the top of the repository that holds it.
    bool wants_hook = false;
    std::optional<CiService> ci;
    std::string package;      ///< The address or the path of plotc's npm package; empty if it is not known.
    std::string package_name; ///< What a release calls that file.
};

struct PipelineFile {
    enum class State : std::uint8_t { Written, AsWanted, InTheWay };

    std::string path;
    State state = State::Written;
    std::string lines_to_add; ///< For one that is in the way.
};

struct StagedPipeline {
    std::vector<PipelineFile> files;
    /// Where CI will look for the package, if it has no address and is not there yet.
    std::optional<std::string> missing_package;
};

/// Hands `writer` each of the files that does not exist, and changes no other. Throws Failure.
StagedPipeline stage_pipeline(FileWriter& writer, const PipelineWishes& wishes);

} // namespace plotc
