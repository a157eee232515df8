// A story as places and the ways between them: what every picture of it is drawn from. It works on a broken story.
//
// An instance is drawn as its graph, so a link that differs between instances gives one way for each target.
#pragma once

#include "flow/flow_graph.hpp"
#include "report/finding.hpp"

#include <unordered_map>

namespace plotc {

struct Way {
    enum class Kind : std::uint8_t { Link, Play, HandedToGame, HandedToNode, Computed };

    StepId step{};
    Kind kind = Kind::Link;
    NodeId to = none<NodeId>; ///< A node, `end_node` or `return_node`; none if the link dangles.
    std::string name;         ///< A dangling or computed link as written, or the instance that the way leads into.
    std::vector<std::string> label; ///< The options and guards on the way.
    bool is_chosen = false;         ///< The player picks it.
    bool is_further = false;        ///< An earlier way has the same step and target, by another approach.

    bool leads_to_node() const { return to < return_node; }
};

class StoryMap {
  public:
    /// Without labels there is one way for each written link and target, however flow comes to it.
    enum class Labels : std::uint8_t { Written, None };

    StoryMap(const Story& story, const Sources& sources, std::span<const Finding> findings,
             Labels labels = Labels::Written);

    const Story& story() const { return story_; }
    const Sources& sources() const { return sources_; }
    std::span<const Finding> findings() const { return findings_; }

    const std::vector<Way>& ways_from(NodeId node) const { return nodes_[node].ways; }
    const std::vector<const Finding*>& findings_in(NodeId node) const { return nodes_[node].findings; }
    /// The worst of the findings that lie in this file and in none of its nodes.
    Severity trouble_outside_nodes(FileId file) const;
    /// Whether flow can pass the node's last statement.
    bool reaches_end(NodeId node) const;
    bool is_entry(NodeId node) const { return nodes_[node].is_entry; }
    bool is_unreachable(NodeId node) const;
    /// The node's text, from its header to the next one.
    Span extent_of(NodeId node) const { return nodes_[node].extent; }
    /// The node whose text holds `span`, if one does.
    NodeId node_at(Span span) const;
    std::size_t instances_of(GraphId graph) const { return instances_[graph].size() - 1; }
    bool is_cutscene(GraphId graph) const;
    /// A picture groups nodes by their file, which is a graph of its own unless it is Yarn.
    FileId file_of(NodeId node) const { return extent_of(node).file; }
    std::string group_name(NodeId node) const;
    /// `graph.node`, a Yarn title, or a cutscene's name.
    std::string full_name(NodeId node) const;

    /// A step, and its guard, as they are written.
    std::string_view text_of(StepId step) const;
    std::string_view guard_of(StepId step) const;
    /// What a node takes, and what a link gives it, as they are written in their brackets; empty if there are none.
    std::string_view parameters_of(NodeId node) const;
    std::string_view arguments_of(StepId link) const;
    /// A line as it reads, with its escapes undone, and with or without its speaker.
    std::string prose_of(StepId line, bool with_speaker) const;
    /// What the player is offered, with its guard; for a random choice, only that.
    std::string describe_member(StepId member) const;
    /// Whether flow can pass a menu or a random group without taking any member.
    bool may_skip(StepId group) const;

    /// The nodes that at most `depth` links lead to; if `whole_graphs`, only links between files count.
    Table<NodeId, bool> within(std::vector<NodeId> starts, std::uint64_t depth, bool whole_graphs) const;

  private:
    struct Facts {
        std::vector<Way> ways;
        std::vector<const Finding*> findings;
        Span extent;
        bool is_entry = false;
    };
    struct Approach;

    void find_extents();
    IdRange<NodeId> nodes_beside(NodeId node) const;
    void find_ways(NodeId node);
    std::vector<std::string> describe_approach(const Approach& approach, bool with_options) const;
    void add_ways(NodeId node, StepId id, const Approach& approach, bool is_further);
    std::vector<Link> links_handed_on(StepId id, GraphId graph) const;
    void note_turns(StepId group);
    InstanceId own_instance(StepId step) const;

    const Story& story_;
    const Bundle& bundle_;
    const Sources& sources_;
    std::span<const Finding> findings_;
    FlowGraph flow_;
    Table<NodeId, Facts> nodes_;
    Table<GraphId, std::vector<InstanceId>> instances_;
    std::vector<NodeId> in_text_order_;
    std::unordered_map<FileId, Severity> trouble_outside_;
    std::unordered_map<StepId, std::string> turns_; ///< When each member of an ordered group is picked, in words.
};

} // namespace plotc
