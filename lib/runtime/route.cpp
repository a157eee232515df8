#include "runtime/route.hpp"

#include "plotc/interpreter.hpp"
#include "plotc/yarn.hpp"

#include <map>
#include <set>
#include <utility>

namespace plotc {
namespace {

/// Searches breadth first, one whole layer at a time, so that every route of the shortest length is compared.
class RouteFinder {
  public:
    RouteFinder(const Bundle& bundle, StepId caller) : bundle_(bundle), caller_(caller) {}

    RouteSearch find(NodeId from, NodeId to, bool may_return) {
        Layer layer;
        if (from != none<NodeId>) {
            layer[from] = {};
        }
        if (may_return && bundle_.node_of(caller_) != from) {
            next_[bundle_.node_of(caller_)] = {{Route::Leaves::LastPlay, {}}};
        }
        for (; !layer.empty() || !next_.empty(); layer = std::exchange(next_, {})) {
            if (const auto goal = layer.find(to); goal != layer.end()) {
                return goal->second.is_one_of_several ? RouteSearch{RouteSearch::Found::Several, {}}
                                                      : RouteSearch{RouteSearch::Found::One, goal->second.route};
            }
            for (const auto& item : layer) {
                passed_.insert(item.first);
            }
            for (const auto& [node, arrival] : layer) {
                for (const StepId step : bundle_.nodes[node].steps) {
                    if (bundle_.steps[step].follows_link()) {
                        follow(node, step, arrival);
                    }
                }
            }
        }
        return {has_skipped_link_ ? RouteSearch::Found::Unknown : RouteSearch::Found::None, {}};
    }

  private:
    struct Arrival {
        Route route;
        bool is_one_of_several = false;
    };
    using Layer = std::map<NodeId, Arrival>;

    void follow(NodeId node, StepId id, const Arrival& before) {
        const Step& step = bundle_.steps[id];
        const std::optional<Link> target = fixed_target(bundle_, step);
        if (!target || (target->instance != none<InstanceId> && raw(target->instance) >= bundle_.graphs.size())) {
            has_skipped_link_ = true;
            return;
        }
        if (!target->is_place() || passed_.contains(target->node) || before.route.plays.size() == max_nested_plays) {
            return;
        }
        Arrival arrival = before;
        if (id == caller_ && before.route == Route{Route::Leaves::LastPlay, {}}) {
            arrival.route = {};
        } else if (step.action == Action::Play) {
            arrival.route.plays.push_back(id);
        } else if (bundle_.dialect_of(node).jump_ends_plays) {
            arrival = {{caller_ == none<StepId> ? Route::Leaves::NoPlay : Route::Leaves::EveryPlay, {}}};
        }
        Arrival& first = next_.try_emplace(target->node, arrival).first->second;
        first.is_one_of_several = first.is_one_of_several || arrival.is_one_of_several || first.route != arrival.route;
    }

    const Bundle& bundle_;
    const StepId caller_;
    std::set<NodeId> passed_;
    Layer next_;
    bool has_skipped_link_ = false;
};

} // namespace

std::optional<Link> fixed_target(const Bundle& bundle, const Step& step) {
    const Instruction& first = bundle.code[step.operands];
    if (first.op != Op::Link || is_computed_link(bundle, step)) {
        return std::nullopt;
    }
    return Link{InstanceId{first.b}, NodeId{first.a}};
}

RouteSearch find_route(const Bundle& bundle, NodeId from, Caller caller, NodeId to) {
    const bool may_return = caller.play != none<StepId> && (from == none<NodeId> || caller.saved_in != from);
    return RouteFinder(bundle, caller.play).find(from, to, may_return);
}

} // namespace plotc
