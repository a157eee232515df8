#include "compat/link_map.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace plotc {

LinkMap::LinkMap(const Bundle& bundle)
    : bundle_(bundle), given_(bundle), from_(bundle.nodes.size()), into_(bundle.nodes.size()) {
    for (const NodeId node : bundle.nodes.ids()) {
        for (const StepId id : bundle.nodes[node].steps) {
            const Step& step = bundle.steps[id];
            if (!step.follows_link()) {
                continue;
            }
            const auto add = [&](Link to) {
                const bool is_play = step.action == Action::Play;
                if (to.is_place()) {
                    from_[node].push_back(
                        {id, node, to, is_play, !is_play && !bundle.dialect_of(node).jump_ends_plays});
                    into_[to.node].push_back(from_[node].back());
                }
            };
            std::ranges::for_each(given_.targets_of(step), add);
        }
    }
    played_ = onward(targets_where(&Edge::is_play));
}

NodeSet LinkMap::backward(std::vector<NodeId> nodes, const std::function<bool(NodeId)>& test) const {
    NodeSet reached;
    while (!nodes.empty()) {
        const NodeId node = nodes.back();
        nodes.pop_back();
        if (!test(node) || !reached.insert(node).second) {
            continue;
        }
        for (const Edge& edge : into_[node]) {
            if (edge.keeps_stack) {
                nodes.push_back(edge.from);
            }
        }
    }
    return reached;
}

NodeSet LinkMap::spread(std::vector<NodeId> nodes, const EdgeTest& follows) const {
    NodeSet reached;
    while (!nodes.empty()) {
        const NodeId node = nodes.back();
        nodes.pop_back();
        if (!reached.insert(node).second) {
            continue;
        }
        for (const Edge& edge : from_[node]) {
            if (follows(edge)) {
                nodes.push_back(edge.to.node);
            }
        }
    }
    return reached;
}

std::vector<NodeId> LinkMap::targets_where(const EdgeTest& test) const {
    std::vector<NodeId> nodes;
    for (const NodeId node : bundle_.nodes.ids()) {
        if (std::ranges::any_of(into_[node], test)) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

std::vector<NodeId> LinkMap::targets_of(StepId step) const {
    std::vector<NodeId> nodes;
    const std::vector<Edge>& edges = from_[bundle_.node_of(step)];
    for (auto at = std::ranges::lower_bound(edges, step, {}, &Edge::step); at != edges.end() && at->step == step;
         ++at) {
        nodes.push_back(at->to.node);
    }
    return nodes;
}

NodeSet LinkMap::onward(std::vector<NodeId> nodes) const { return spread(std::move(nodes), &Edge::keeps_stack); }

std::vector<StepId> LinkMap::callers_of(NodeId node) const {
    std::set<StepId> plays;
    for (const NodeId at : backward({node}, [&](NodeId each) { return played_.contains(each); })) {
        for (const Edge& edge : into_[at]) {
            if (edge.is_play) {
                plays.insert(edge.step);
            }
        }
    }
    return {plays.begin(), plays.end()};
}

std::vector<NodeId> LinkMap::starts() const {
    std::vector<NodeId> nodes;
    nodes.reserve(bundle_.entries.size());
    for (const Entry& entry : bundle_.entries) {
        nodes.push_back(entry.link.node);
    }
    for (const NodeId node : bundle_.nodes.ids()) {
        if (std::ranges::all_of(into_[node], [&](const Edge& edge) { return edge.from == node; })) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

NodeSet LinkMap::outermost(std::vector<NodeId> starts) const {
    const std::vector<NodeId> more = targets_where([](const Edge& edge) { return !edge.is_play && !edge.keeps_stack; });
    starts.insert(starts.end(), more.begin(), more.end());
    return onward(std::move(starts));
}

NodeSet LinkMap::returning() const {
    std::vector<NodeId> nodes;
    const auto is_return = [&](StepId id) { return id != none<StepId> && bundle_.steps[id].action == Action::Return; };
    const auto may_return = [&](const Step& step) {
        return step.follows_link() &&
               (bundle_.code[step.operands].op != Op::Link || NodeId{bundle_.code[step.operands].a} == return_node);
    };
    for (const NodeId node : bundle_.nodes.ids()) {
        bool returns = is_return(bundle_.nodes[node].steps.first);
        for (const StepId id : bundle_.nodes[node].steps) {
            const Step& step = bundle_.steps[id];
            returns = returns || is_return(step.next) || is_return(step.other) || may_return(step);
        }
        if (returns) {
            nodes.push_back(node);
        }
    }
    return backward(std::move(nodes), [](NodeId) { return true; });
}

NodeSet LinkMap::in_instances() const {
    const auto is_declared = [&](InstanceId id) { return id != none<InstanceId> && raw(id) >= bundle_.graphs.size(); };
    std::vector<NodeId> nodes = targets_where([&](const Edge& edge) { return is_declared(edge.to.instance); });
    for (const Entry& entry : bundle_.entries) {
        if (is_declared(entry.link.instance)) {
            nodes.push_back(entry.link.node);
        }
    }
    return spread(std::move(nodes), [&](const Edge& edge) {
        return bundle_.nodes[edge.from].graph == bundle_.nodes[edge.to.node].graph;
    });
}

} // namespace plotc
