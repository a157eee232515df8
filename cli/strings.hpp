// What `strings export` and `strings voice` have in common.
#pragma once

#include "project_options.hpp"
#include "strings/catalog_file.hpp"
#include "strings/inventory.hpp"

namespace plotc::cli {

struct StringsOptions {
    std::string action;
    ProjectOptions project;
    std::optional<std::string> locale;
    std::optional<std::string> output;
    std::vector<std::string> speakers;
};

/// A story with no errors.
struct StoryStrings {
    const Compilation& compilation;
    Inventory inventory;
    std::vector<ExportedString> exported; ///< One for each of the inventory's.
};

/// "Mara: Hello", or only the words for narration.
std::string as_cue(std::string_view speaker, std::string_view words);

/// Prints why a file of translations cannot be read.
void print_refusals(const Sources& sources, Diagnostics diagnostics);

void export_strings(const StringsOptions& options, const StoryStrings& story);
void export_voice_sheet(const StringsOptions& options, const StoryStrings& story);

} // namespace plotc::cli
