// What the parts of the check share.
#pragma once

#include "compat/link_map.hpp"
#include "runtime/finder.hpp"
#include "sema/story.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace plotc {

struct SaveLoss {
    std::string name; ///< The line that accepts it. Projects keep these, so their wording is fixed.
    Diagnostic diagnostic;
};

class Comparison {
  public:
    Comparison(const Bundle& old_bundle, const Story& new_story, const Sources& new_sources);

    /// With no span, it is shown at the top of the first script.
    Diagnostic& report(Rule rule, std::string name, Span span, std::string message);

    /// Why a save that stands in the old node `from` could not stand in the new node `to`; empty if it could.
    std::string obstacle(NodeId from, NodeId to) const;
    /// Whether the old graph may run as an instance or under a key.
    bool has_variants(GraphId graph) const { return has_variants_[raw(graph)]; }
    /// Of a new step.
    bool has_written_id(StepId step) const;
    /// Yarn has tags for lines and options only.
    bool takes_tags(StepId step) const;

    const Bundle& old;
    const Story& story;
    const Bundle& now;
    const Sources& sources;
    SaveFinder finder;
    const LinkMap old_links;
    const LinkMap new_links;
    // These three are by the old bundle's ids, and have `none` for what is gone.
    Table<GraphId, GraphId> graphs;
    Table<NodeId, NodeId> nodes;
    Table<StepId, StepId> places; ///< Where a save that stands at a line, option, command or menu finds it.
    std::vector<SaveLoss> losses;
    std::set<std::pair<EnumId, EnumId>> compared_enums; ///< Old and new.

  private:
    std::vector<bool> has_variants_;
    std::vector<bool> needs_params_; ///< New graphs that cannot run as themselves.
    NodeSet in_instances_;
};

/// What a save that stands at `step` looks for by its id; nothing for a menu, and for a step that no save stands at.
std::optional<Role> place_role(const Step& step);
/// `graph.node`, or a Yarn node's title.
std::string node_name(const Bundle& bundle, NodeId node);

enum class TypeChange : std::uint8_t { Fits, Retyped, Narrowed };
/// Whether each saved value of type `old` is still one of `now`, leaving aside the cases of enums.
TypeChange compare_types(const Type& old, const Type& now);
/// Reports each case of an enum or a set that is gone, once for the whole story. `holder` is what saves hold it in.
void compare_cases(Comparison& comparison, const Type& old, const Type& now, const std::string& holder);

/// The parameter of the old node `from` whose saved argument the new `parameter` takes, if any.
std::optional<ParameterId> find_saved_argument(const Bundle& old, NodeId from, const OwnParameter& parameter);
/// Why the arguments that a save holds for the old node `from` would not do for the new node `to`; empty if they would.
std::string lacking_argument(const Comparison& comparison, NodeId from, NodeId to);
/// Why such a save would play `to` with other values than a run that came by its links; empty if it would not.
std::string missed_argument(const Comparison& comparison, NodeId from, NodeId to);
/// Whether each Play that the old node `from` can run under was in the node that is now `to`.
bool is_only_played_by(const Comparison& comparison, NodeId from, NodeId to);

/// Graphs, instances and nodes. It fills in `graphs` and `nodes`, which the others need.
void compare_containers(Comparison& comparison);
/// Variables, enum cases and what the scene can override.
void compare_values(Comparison& comparison);
/// Lines, options, commands, menus and onces. It fills in `places`.
void compare_steps(Comparison& comparison);
/// What the nodes that saves stand in were given, and what the nodes of their `places` need now.
void compare_arguments(Comparison& comparison);
/// Varying text and groups that are a `sequence`, and would start again.
void compare_sequences(Comparison& comparison);
/// The Plays that are under way at each of `places`.
void compare_stacks(Comparison& comparison);

} // namespace plotc
