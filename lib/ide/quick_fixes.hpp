// What an editor can offer to do about a finding. Unlike `check --fix`, these may guess, since the writer picks one.
#pragma once

#include "driver/compile.hpp"

namespace plotc::ide {

struct NewFile {
    std::string path; ///< Absolute. No file is there yet.
    std::string text;
};

struct QuickFix {
    std::string title; ///< Plain text.
    /// In the texts that were compiled, and perhaps in another file than the finding's. None overlaps another.
    Edits edits;
    /// For a missing graph, or a declaration in a project that has no .dlg file to hold it. There are then no edits.
    std::optional<NewFile> new_file;
    bool is_preferred = false; ///< It can only do what the writer meant.
};

/// The likeliest first. `finding` is one of the compilation's, or one that a search made from it.
std::vector<QuickFix> quick_fixes(const Compilation& compilation, const Finding& finding);

/// For a finding of BadSettings, where nothing could be compiled: only the corrections of names.
std::vector<QuickFix> quick_fixes(const Sources& sources, const Finding& finding);

} // namespace plotc::ide
