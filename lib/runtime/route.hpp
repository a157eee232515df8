// Which Plays are under way at a saved place that has moved to another node. Loading a save and `plotc compat` both
// ask here.
#pragma once

#include "plotc/bundle.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace plotc {

/// What following some links does to the stack.
struct Route {
    enum class Leaves : std::uint8_t { NoPlay, LastPlay, EveryPlay };

    Leaves leaves = Leaves::NoPlay;
    std::vector<StepId> plays; ///< Those that it then enters, outermost first.

    bool operator==(const Route&) const = default;
};

struct RouteSearch {
    enum class Found : std::uint8_t {
        One,
        Several, ///< They are equally short, and give different stacks.
        None,
        Unknown, ///< There is none but through a link that is computed, or leads to an instance.
    };

    Found found = Found::None;
    Route route; ///< Changes nothing unless one was found.
};

/// Where a step that follows a link leads, unless that is computed.
std::optional<Link> fixed_target(const Bundle& bundle, const Step& step);

/// The innermost Play of a save, if there is one.
struct Caller {
    StepId play = none<StepId>;
    NodeId saved_in = none<NodeId>; ///< It may have moved out of this since.
};

/// The route of the fewest links from the node `from`, which runs under `caller` and may be `none`, to the node `to`.
/// Returning to the caller counts as one link, unless it was saved in `from` too: then nothing has moved out to it.
RouteSearch find_route(const Bundle& bundle, NodeId from, Caller caller, NodeId to);

} // namespace plotc
