// The story as tests name its parts. They stand in no graph, and may use Yarn's names as well as the scripts'.
#pragma once

#include "sema/scope.hpp"

namespace plotc::playtest {

/// While it lives, the Compiler can read Yarn's variables and call its functions as it does the project's own.
class StoryView {
  public:
    explicit StoryView(Analysis& analysis);
    StoryView(const StoryView&) = delete;
    StoryView& operator=(const StoryView&) = delete;
    StoryView(StoryView&&) = delete;
    StoryView& operator=(StoryView&&) = delete;
    ~StoryView();

    /// The graph whose nodes and locals need no prefix before a test has started one: the only one, if that is so.
    GraphId only_graph() const { return only_graph_; }
    /// The graph of the one node that has this name, unless it is also the name of a graph or a Yarn title.
    GraphId only_owner_of(std::string_view node) const;
    /// Whether no script tells what this function gives, so that any value will do.
    bool gives_anything(FunctionId function) const;

    // Each of these reports a mistake through `scope`, and then gives nothing.

    /// `graph`, `graph.node`, a Yarn title, or a node of the scope's graph or of only one graph.
    std::optional<Link> find_place(const Scope& scope, Slice written) const;
    /// The line, option or command with this id, which may be written as its tag is.
    std::optional<StepId> find_step(const Scope& scope, Slice written);
    std::optional<std::string> find_command(const Scope& scope, Slice written);

  private:
    const std::vector<NodeId>& nodes_named(std::string_view name) const;
    const NodeId* find_title(std::string_view title) const;
    void index_steps();

    Analysis& analysis_;
    Bundle& bundle_;
    std::size_t own_variables_;
    std::size_t own_functions_;
    std::vector<std::pair<Type*, Type>> yarn_types_; ///< Each with what it was.
    GraphId only_graph_ = none<GraphId>;
    NameSet node_names_;
    std::vector<std::vector<NodeId>> nodes_; ///< Beside `node_names_`.

    bool are_steps_indexed_ = false;
    std::unordered_map<std::uint64_t, StepId> steps_; ///< By id.
    NameSet commands_;
    bool has_computed_command_ = false;
};

} // namespace plotc::playtest
