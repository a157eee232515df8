// What surrounds a line: the one that is read before it, and what its writer says of it.
#pragma once

#include "sema/story.hpp"

namespace plotc {

/// For each step, the text of the line or option that a player has read last on some path to it, if any. Of several
/// it is the nearest above in the node, or else the one before the first link to the node.
Table<StepId, TextId> find_texts_before(const Story& story);

/// The comment lines straight above `slice`, and the comment after it, one to a line. Those for plotc are left out.
std::string comment_around(const SourceFile& file, Slice slice);

} // namespace plotc
