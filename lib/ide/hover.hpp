// What an editor shows about the name under the pointer.
#pragma once

#include "driver/compile.hpp"

namespace plotc::ide {

/// Every part is plain text, and any but the signature may be empty.
struct Hover {
    Slice name; ///< What it is about, in the file that was asked about.
    std::string signature;
    Language language = Language::Dialogue; ///< Of the signature and the excerpt.
    std::string comment;                    ///< The writer's own words.
    std::vector<std::string> facts;         ///< Sentences of plotc's, such as where it is declared.
    std::string excerpt;                    ///< A node's first lines.
};

std::optional<Hover> hover_at(const Compilation& compilation, FileId file, std::uint32_t offset);

/// Blocks of code are marked `dlg`, `plot` or `yarn`. Nothing that a writer wrote is read as markup.
std::string as_markdown(const Hover& hover);
std::string as_plain_text(const Hover& hover);

/// Markdown that shows `text` as it is, with its line breaks.
std::string escaped_markdown(std::string_view text);

} // namespace plotc::ide
