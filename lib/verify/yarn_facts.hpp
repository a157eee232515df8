// What a Yarn story leaves unsaid, and verify must work out or assume before it can search.
#pragma once

#include "plotc/interpreter.hpp"
#include "sema/story.hpp"

#include <map>
#include <set>

namespace plotc::verify {

/// The variables that no script changes, and those that a command names.
std::set<VariableId> find_game_variables(const Story& story);

/// Whether all that `node` does is to show the same lines and jump to itself, which is how Yarn holds a last screen.
bool is_last_screen(const Story& story, NodeId node);

/// For each instruction that takes a computed title, the nodes that it may be given.
using Titles = std::map<const Instruction*, std::vector<NodeId>>;
Titles find_titles(const Story& story, const std::set<VariableId>& game_variables, std::span<const CodeId> other_code);

} // namespace plotc::verify
