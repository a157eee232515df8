// Which existing files each kind of output may replace.
//
// The rule, which docs/project.md gives to users: an output replaces an earlier one of its kind, whole or damaged, and
// nothing that its name or its content shows to be something else.
#pragma once

#include "system/file_writer.hpp"

namespace plotc {

OutputKind bundle_output();
OutputKind bindings_output();
OutputKind depfile_output();
OutputKind baseline_output();
OutputKind picture_output();
OutputKind timeline_output();
OutputKind manuscript_output();
OutputKind save_output();
OutputKind voice_sheet_output();

/// Throws a Failure if `path`, or what it is a link to, is named like a file that a project is made from.
void refuse_source_name(const FileSystem& files, const std::string& path, std::string_view noun,
                        std::string_view example);

} // namespace plotc
