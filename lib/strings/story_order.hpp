// The order in which a player comes to the scripts.
#pragma once

#include "sema/story.hpp"

namespace plotc {

/// For each of `files` files, its rank: after those that lead to it, as far as loops allow, starting from the entries.
Table<FileId, std::size_t> rank_files_by_flow(const Story& story, std::size_t files);

} // namespace plotc
