// What a changed story would do to saves made with an earlier bundle.
//
// Everything that such a save could hold is looked up with the runtime's own SaveFinder and find_route, and what they
// do not find is reported. So is what they would find wrongly, which only the two bundles together can show: an id
// that has passed to a twin, and a stack that lacks a new Play.
//
// The advice needs a guess at what took the lost thing's place: something of the same kind that the old bundle does
// not account for. A guess is only ever help, never a fix. A lost graph or node stands for all that went with it.
#pragma once

#include "compat/accepted.hpp"
#include "sema/story.hpp"

namespace plotc {

/// With `accepted`, the losses that it lists are left out, and the help for each other says how to list it.
void check_compat(const Bundle& old, const Story& now, const Sources& sources, Diagnostics& diagnostics,
                  AcceptedLosses* accepted = nullptr);

} // namespace plotc
