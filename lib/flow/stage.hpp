// Who is on stage wherever a command names an actor.
#pragma once

#include "flow/flow_graph.hpp"

namespace plotc {

/// One actor in one command, in one kind of instance.
struct Appearance {
    const Use* use = nullptr;
    VertexId vertex = none<VertexId>;
    InstanceId instance = none<InstanceId>;
    Value actor;
    /// On some path. Neither is set where no entry reaches it, or an error before it hides the answer.
    bool may_be_on = false;
    bool may_be_off = false;
};

struct Stage {
    std::vector<Appearance> appearances;
    NameSet known; ///< The actors that are declared or created anywhere, or may be, on a line with an error.
    bool is_past_limit = false; ///< Then no path has been followed.
};

/// Takes time in proportion to the steps, once for every 64 actor names, up to a limit.
Stage follow_actors(const Story& story, const Sources& sources, const FlowGraph& flow);

} // namespace plotc
