// `plotc import --commands`.
#pragma once

#include "project/project.hpp"
#include "verb.hpp"

namespace plotc::cli {

/// `output` is a .dlg file, a folder to put commands.dlg in, or empty for standard output.
Status import_commands(const Request& request, const std::string& output, bool force);

} // namespace plotc::cli
