// Directed graphs over 0..n-1, for links, definitions and flow. Nothing here recurses.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace plotc {

class Digraph {
  public:
    struct Edge {
        std::uint32_t from;
        std::uint32_t to;
    };

    Digraph(std::size_t size, std::span<const Edge> edges);

    /// For a graph too large to list twice in memory: `list(add_edge)` is called twice, and must give the same edges.
    /// A vertex's successors come out in the opposite order.
    template <class List> static Digraph from_listing(std::size_t size, List list) {
        Digraph graph(size, {});
        list([&](std::uint32_t from, std::uint32_t /*to*/) { ++graph.starts_[from]; });
        std::partial_sum(graph.starts_.begin(), graph.starts_.end(), graph.starts_.begin());
        graph.targets_.resize(graph.starts_.back());
        list([&](std::uint32_t from, std::uint32_t to) { graph.targets_[--graph.starts_[from]] = to; });
        return graph;
    }

    std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
    std::span<const std::uint32_t> successors(std::uint32_t vertex) const {
        return std::span(targets_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
    }

  private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> targets_;
};

/// Strongly connected components, numbered so that an edge never leads to a higher one.
struct Components {
    std::vector<std::uint32_t> of;    ///< For each vertex, its component.
    std::vector<std::uint32_t> order; ///< The vertices, by component.
    std::vector<bool> is_cycle;       ///< For each component.
};

Components find_components(const Digraph& graph);

} // namespace plotc
