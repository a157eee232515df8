// What a Yarn story leaves unsaid, and verify must work out or guess before it can search.
#pragma once

#include "plotc/interpreter.hpp"
#include "sema/story.hpp"

#include <map>
#include <set>

namespace plotc::verify {

/// The variables that no script changes, and those that a command names.
std::set<VariableId> find_game_variables(const Story& story);

/// Whether the game seems meant to break off the conversation at this step: at a command such as `<<LoadScene Town>>`,
/// or where a node such as `TheEnd` jumps to itself to hold the last screen.
bool may_end_conversation(const Story& story, const Frame& frame);

/// For each instruction that takes a computed title, the nodes that it may be given.
using Titles = std::map<const Instruction*, std::vector<NodeId>>;
Titles find_titles(const Story& story, const std::set<VariableId>& game_variables);

} // namespace plotc::verify
