// Turns Unity's dialogue assets into scripts that people will go on to edit.
#pragma once

#include "system/file_writer.hpp"

namespace plotc {

struct ImportWishes {
    std::vector<std::string> paths; ///< Assets, or folders to look for them in.
    std::string output;             ///< The folder to write to.
    std::optional<std::string> config;
    bool force = false; ///< Scripts that exist may be replaced.
};

struct ImportedScript {
    std::string path;
    std::optional<std::size_t> lines; ///< Nothing for the file of shared declarations.
    std::vector<std::string> doubts;  ///< What the user should look over.
};

/// Hears of each asset in a folder that is left out, and whether it may have been a dialogue.
using PassedOver = std::function<void(std::string_view remark, bool may_be_dialogue)>;

/// Hands the new scripts to `writer`. Throws Failure.
std::vector<ImportedScript> stage_import(FileWriter& writer, const ImportWishes& wishes, const PassedOver& passed_over);

} // namespace plotc
