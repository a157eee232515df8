// The order in which a reader should come to the nodes.
#include "draw/manuscript.hpp"

namespace plotc {
namespace {

/// Adds what `root` leads to. A node is finished after all that it leads to, so the reverse of that order puts the
/// place where branches meet below every one of them.
void read_from(const StoryMap& map, NodeId root, Table<NodeId, bool>& is_reached, std::vector<NodeId>& order) {
    const std::size_t first = order.size();
    std::vector<std::pair<NodeId, std::size_t>> open;
    const auto reach = [&](NodeId node) {
        if (!is_reached[node]) {
            is_reached[node] = true;
            open.emplace_back(node, map.ways_from(node).size());
        }
    };
    for (reach(root); !open.empty();) {
        auto& [node, untried] = open.back();
        if (untried == 0) {
            order.push_back(node);
            open.pop_back();
        } else if (const Way& way = map.ways_from(node)[--untried]; way.leads_to_node()) {
            reach(way.to);
        }
    }
    std::ranges::reverse(std::span(order).subspan(first));
}

} // namespace

std::vector<NodeId> nodes_in_reading_order(const StoryMap& map) {
    const Bundle& bundle = map.story().bundle;
    Table<NodeId, bool> is_linked(bundle.nodes.size(), false);
    std::vector<NodeId> roots;
    for (const NodeId node : bundle.nodes.ids()) {
        roots.push_back(node);
        for (const Way& way : map.ways_from(node)) {
            if (way.leads_to_node() && way.to != node) {
                is_linked[way.to] = true;
            }
        }
    }
    // A new game starts at Yarn's `Start`, or at an entry that is played only once.
    const NodeId start = bundle.find_title("Start").value_or(Link{}).node;
    std::ranges::stable_sort(roots, {}, [&](NodeId node) {
        return std::tuple(node != start, !map.is_entry(node), map.story().nodes[node].entry != NodeSource::Starts::Once,
                          static_cast<bool>(is_linked[node]));
    });
    Table<NodeId, bool> is_reached(bundle.nodes.size(), false);
    std::vector<NodeId> order;
    for (const NodeId root : roots) {
        read_from(map, root, is_reached, order);
    }
    return order;
}

} // namespace plotc
