// Where links lead, as far as the order of reading goes.
#pragma once

#include "sema/given_links.hpp"
#include "sema/story.hpp"

namespace plotc {

/// The nodes that the step `id` of `node` leads to. A link through a node's parameter leads to each that it is given.
inline std::vector<NodeId> nodes_after(const Story& story, const GivenLinks& given, const Node& node, StepId id) {
    const Step& step = story.bundle.steps[id];
    std::vector<NodeId> nodes;
    if (!step.follows_link() || step.operands == none<CodeId>) {
        return nodes;
    }
    if (story.bundle.code[step.operands].op == Op::Argument) {
        for (const Link link : given.targets_of(step)) {
            nodes.insert(nodes.end(), link.is_place() ? 1 : 0, link.node);
        }
    } else if (const auto target = story.target_of(id, InstanceId{raw(node.graph)}); target && target->is_place()) {
        nodes.push_back(target->node);
    }
    return nodes;
}

} // namespace plotc
