#include "base/digraph.hpp"

#include <algorithm>
#include <numeric>

namespace plotc {

Digraph::Digraph(std::size_t size, std::span<const Edge> edges) : starts_(size + 1), targets_(edges.size()) {
    for (const Edge& edge : edges) {
        ++starts_[edge.from];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
        targets_[--starts_[edge->from]] = edge->to;
    }
}

// Tarjan's algorithm, with its recursion on a vector.
Components find_components(const Digraph& graph) {
    constexpr std::uint32_t unset = 0xFFFFFFFFU;
    struct Visit {
        std::uint32_t vertex;
        std::uint32_t number;
        std::uint32_t next_edge;
    };
    Components found{std::vector(graph.size(), unset), {}, {}};
    std::vector lowest(graph.size(), unset);
    std::vector<std::uint32_t> open;
    std::vector<Visit> path;
    std::uint32_t count = 0;
    const auto enter = [&](std::uint32_t vertex) {
        path.push_back({vertex, count, 0});
        lowest[vertex] = count++;
        open.push_back(vertex);
    };
    const auto close = [&](std::uint32_t root) {
        const auto successors = graph.successors(root);
        const auto component = static_cast<std::uint32_t>(found.is_cycle.size());
        found.is_cycle.push_back(open.back() != root || std::ranges::find(successors, root) != successors.end());
        for (; found.of[root] == unset; open.pop_back()) {
            found.of[open.back()] = component;
            found.order.push_back(open.back());
        }
    };
    for (std::uint32_t root = 0; root < graph.size(); ++root) {
        if (lowest[root] == unset) {
            enter(root);
        }
        while (!path.empty()) {
            Visit& visit = path.back();
            const auto successors = graph.successors(visit.vertex);
            if (visit.next_edge == successors.size()) {
                if (lowest[visit.vertex] == visit.number) {
                    close(visit.vertex);
                }
                path.pop_back();
            } else if (const std::uint32_t next = successors[visit.next_edge]; lowest[next] == unset) {
                enter(next);
            } else {
                if (found.of[next] == unset) {
                    lowest[visit.vertex] = std::min(lowest[visit.vertex], lowest[next]);
                }
                ++visit.next_edge;
            }
        }
    }
    return found;
}

} // namespace plotc
