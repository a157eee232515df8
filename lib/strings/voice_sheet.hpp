// The sheet that actors record from.
#pragma once

#include "base/source.hpp"

#include <span>

namespace plotc {

struct VoiceRow {
    std::string id;
    std::string speaker;
    std::string cue; ///< The line that this one answers.
    std::string direction;
    std::string text;
    std::string comment;
    std::string file;
    std::string warning; ///< Why it should not be recorded yet.
    std::string location;
    std::string source; ///< Only in the sheet of a translation.
};

/// The bytes of a .csv or, with a tab for `separator`, a .tsv.
std::string write_voice_sheet(std::span<const VoiceRow> rows, char separator, bool is_translation);

/// Whether `file` is blank, or such a sheet to which nobody has added a column.
bool is_plain_voice_sheet(const SourceFile& file);

} // namespace plotc
