// Finds in a bundle what a save made with an earlier one names. Loading a save and `plotc compat` both ask here, so
// the gate cannot promise what the loader does not do. A present name always wins over a `#was:`.
#pragma once

#include "plotc/interpreter.hpp"

#include <map>
#include <unordered_map>

namespace plotc {

/// What a save can mean by an id. A guard may share the id of the statement under it, so the id alone does not tell.
enum class Role : std::uint8_t { Any, Passed, Play, Option, Once, Watched, Command, Choice };

/// A menu has no id, and is known by its options.
struct MenuName {
    std::vector<std::string> options; ///< Each an id or, for a link that has none, `-> graph.node` or `-> {param}`.
    /// Several menus of a node can offer the same links: which of them this is, and how many there are.
    std::size_t twin = 0;
    std::size_t twins = 1;
};

/// `graph.node` even for a root, since another node may come first in a later bundle.
std::string full_name(const Bundle& bundle, Link link);

std::vector<std::string> name_options(const Bundle& bundle, StepId menu);
MenuName name_menu(const Bundle& bundle, StepId menu);

class SaveFinder {
  public:
    explicit SaveFinder(const Bundle& bundle) : bundle_(bundle) {}

    std::optional<InstanceId> instance(const std::string& name);
    /// With the graph `none`, it finds a node of any graph by a `#was:` alone.
    std::optional<NodeId> node(GraphId graph, const std::string& name);
    /// The node that `instance` of the graph named `graph` knew as `name`, with the instance that runs it now.
    /// `instance` is `none` if it is gone. Only a plain graph's node can be followed to another graph, by its
    /// `#was:graph.name`.
    std::optional<Link> place(const State& state, InstanceId instance, bool is_plain_graph, const std::string& graph,
                              const std::string& name);
    /// From a full name.
    std::optional<Link> link(const std::string& name);
    /// `graph` is `none` for a variable of the project.
    std::optional<VariableId> variable(GraphId graph, const std::string& name);
    std::optional<EnumValue> enum_case(EnumId type, const std::string& name) const;
    /// From what form_key gives. There are several if a line was split, and each part says `#was:`.
    std::vector<FormId> forms(const std::string& key);
    std::optional<TextId> text(const std::string& id);
    /// In script order. There are several if a statement was split, and each part says `#was:`.
    std::vector<StepId> steps(const std::string& id, Role role);

    /// The menu that has kept most of the options. `node`, where it was, may be `none`.
    std::optional<StepId> menu(NodeId node, const MenuName& name);

    /// The instance that runs `step` now, if `instance` did. A plain graph's statements can move to another graph;
    /// an instance's cannot. `instance` is `none` if it is gone.
    std::optional<InstanceId> runner(const State& state, InstanceId instance, bool is_plain_graph, StepId step) const;

  private:
    enum class Space : std::uint8_t { Instance, Node, Variable };
    using Name = std::tuple<Space, GraphId, std::string_view>;

    template <class Id> std::optional<Id> named(Space space, GraphId graph, std::string_view name);
    void index_names();
    StepId menu_of(StepId option);
    std::string present_target(NodeId node, const std::string& option);

    const Bundle& bundle_;
    // Each is built when it is first needed.
    std::map<Name, std::uint32_t> names_;
    std::unordered_multimap<std::string, StepId> steps_;
    std::unordered_multimap<std::string, StepId> former_steps_;
    std::unordered_map<std::string, TextId> texts_;
    std::unordered_multimap<std::string, FormId> forms_;
    std::unordered_multimap<std::string, FormId> former_forms_;
    std::unordered_map<StepId, StepId> menus_; ///< By option.
};

} // namespace plotc
