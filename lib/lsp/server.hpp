// The language server: the Language Server Protocol 3.17 over lib/ide and lib/edit.
//
// One loop, in server.cpp, reads messages and owns all that changes. It never compiles. scheduler.hpp gives that to a
// worker, which hands back a Snapshot that never changes, and each answer is a plain function of one of those (see
// methods.hpp). Completion, hover and signature help take the last snapshot as it is. The others wait for the one that
// has every edit before them.
//
// WebAssembly has no threads, so there a worker's job runs inside the loop. It then turns the loop from each of its
// checkpoints, and so a hover is answered in the middle of a compile, and a compile in the middle of a search.
#pragma once

#include "system/file_writer.hpp"

namespace plotc::lsp {

/// Serves standard input and output until the editor is done. Gives whether it asked for a shutdown first. `writer` is
/// only for the pages that diagnostics link to: a change to a script is always the editor's to make.
bool serve(std::string_view version, FileWriter& writer);

} // namespace plotc::lsp
