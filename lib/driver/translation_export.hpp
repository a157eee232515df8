// Brings the translators' files up to date with the story.
#pragma once

#include "driver/story_strings.hpp"
#include "system/file_writer.hpp"

namespace plotc {

/// With neither of these, every file that plotc.toml lists is brought up to date.
struct ExportWishes {
    std::optional<std::string> locale;
    std::optional<std::string> output;
};

struct ExportTarget {
    std::string path;
    std::string locale;
    bool is_listed = true;
};

struct PlannedExport {
    ExportTarget target;
    std::string summary; ///< How many strings are translated, to review and so on.
};

/// Merges each file, and hands the result to `writer`. Throws Failure, or FailureWithFindings if one cannot be read.
std::vector<PlannedExport> stage_exports(FileWriter& writer, const Project& project,
                                         std::span<const ExportedString> strings, const ExportWishes& wishes);

} // namespace plotc
