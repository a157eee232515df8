// Which nodes of a bundle lead to which. A link that is a graph's param or a node's parameter leads wherever the
// story's own values for it do.
#pragma once

#include "sema/given_links.hpp"

#include <functional>
#include <unordered_set>
#include <vector>

namespace plotc {

using NodeSet = std::unordered_set<NodeId>;

class LinkMap {
  public:
    struct Edge {
        StepId step{};
        NodeId from{};
        Link to;
        bool is_play = false;
        bool keeps_stack = false; ///< It neither enters a Play nor leaves one.
    };

    explicit LinkMap(const Bundle& bundle);

    const std::vector<Edge>& from(NodeId node) const { return from_[node]; }
    const std::vector<Edge>& into(NodeId node) const { return into_[node]; }
    const std::set<Link>& given_to(ParameterId parameter) const { return given_.of(parameter); }
    /// Where one step leads.
    std::vector<NodeId> targets_of(StepId step) const;
    /// `nodes`, and all that they lead to under the same Plays.
    NodeSet onward(std::vector<NodeId> nodes) const;
    /// The Plays that can be the innermost one while `node` runs, in the order of the script.
    std::vector<StepId> callers_of(NodeId node) const;
    /// The entries, and the nodes that no other leads to.
    std::vector<NodeId> starts() const;
    /// What can run with no Play under way, if runs begin at `starts`.
    NodeSet outermost(std::vector<NodeId> starts) const;
    /// What can run under a Play.
    const NodeSet& played() const { return played_; }
    /// What can come to an end, and so go back to a Play.
    NodeSet returning() const;
    /// What can run as a declared instance.
    NodeSet in_instances() const;

  private:
    using EdgeTest = std::function<bool(const Edge&)>;

    /// `nodes`, and all that leads to them under the same Plays, through nodes that pass the test.
    NodeSet backward(std::vector<NodeId> nodes, const std::function<bool(NodeId)>& test) const;
    NodeSet spread(std::vector<NodeId> nodes, const EdgeTest& follows) const;
    std::vector<NodeId> targets_where(const EdgeTest& test) const;

    const Bundle& bundle_;
    GivenLinks given_;
    Table<NodeId, std::vector<Edge>> from_;
    Table<NodeId, std::vector<Edge>> into_;
    NodeSet played_;
};

} // namespace plotc
