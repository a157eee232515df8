// Lines, options, commands, menus and onces. One statement gives one finding, whatever a save could hold about it.
#include "base/unicode.hpp"
#include "compat/compat.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// A reworded line stands close to where the old one did; looking further only finds strangers.
constexpr std::uint32_t farthest_heir = 64;

std::optional<Role> place_role(const Step& step) {
    switch (step.action) {
    case Action::Line:
    case Action::Command:
    case Action::Option: return Role::Passed;
    case Action::Play: return Role::Play;
    default: return std::nullopt;
    }
}

/// A guard shares the id of the statement under it, which is then the next step. This gives that statement.
StepId statement_under(const Bundle& bundle, StepId id) {
    const StepId next = following(id);
    return bundle.steps.contains(next) && bundle.steps[next].id == bundle.steps[id].id ? next : id;
}

bool is_guarded_twin(const Bundle& bundle, StepId id) {
    return raw(id) > 0 && bundle.steps[StepId{raw(id) - 1}].id == bundle.steps[id].id;
}

std::string quote_step(const Bundle& bundle, const Step& step) {
    constexpr std::size_t longest = 60;
    if (step.text == none<TextId>) {
        if (step.action == Action::Command || step.action == Action::Play) {
            return fmt::format("the command `{}`",
                               step.action == Action::Play ? "Play" : bundle.commands[step.command()].name);
        }
        return fmt::format("the statement with the id `{}`", bundle.spell(step.id));
    }
    const std::string_view words = bundle.texts[step.text].pattern;
    std::size_t size = std::min(words.size(), longest);
    while (size < words.size() && is_continuation_byte(words[size])) {
        ++size;
    }
    return fmt::format("the {} \"{}{}\"", step.action == Action::Option ? "option" : "line", words.substr(0, size),
                       size < words.size() ? "..." : "");
}

class StepComparer {
  public:
    explicit StepComparer(Comparison& comparison)
        : c_(comparison), is_claimed_(comparison.now.steps.size()), is_reported_(comparison.old.steps.size()),
          has_variants_(comparison.old.graphs.size()) {}

    void run() {
        survey();
        for (const NodeId node : c_.old.nodes.ids()) {
            if (c_.nodes[node] == none<NodeId>) {
                continue;
            }
            node_ = node;
            cursor_ = c_.now.nodes[c_.nodes[node]].steps.first;
            for (const StepId id : c_.old.nodes[node].steps) {
                if (c_.old.steps[id].id.exists() && !is_guarded_twin(c_.old, id)) {
                    compare_statement(id);
                }
            }
            for (const StepId id : c_.old.nodes[node].steps) {
                if (c_.old.steps[id].action == Action::Menu) {
                    compare_menu(id);
                }
            }
        }
    }

  private:
    void survey() {
        for (const Step& step : c_.old.steps) {
            for (const StepId kept : c_.finder.steps(c_.old.spell(step.id), Role::Any)) {
                is_claimed_[raw(kept)] = true;
            }
        }
        for (const StepId id : c_.now.steps.ids()) {
            if (const Step& step = c_.now.steps[id]; !is_claimed_[raw(id)] && step.text != none<TextId>) {
                new_words_.emplace(c_.now.texts[step.text].pattern, id);
            }
        }
        for (const InstanceId id : c_.old.instances.ids()) {
            if (raw(id) >= c_.old.graphs.size()) {
                has_variants_[raw(c_.old.instances[id].graph)] = true;
            }
        }
        for (const Variable& variable : c_.old.variables) {
            if (variable.graph != none<GraphId>) {
                has_variants_[raw(variable.graph)] = true;
            }
        }
    }

    /// Whether a save still finds `step` from the old node. Instances and keys cannot follow it to another graph.
    bool is_in_reach(StepId step) const {
        const GraphId graph = c_.old.nodes[node_].graph;
        return !has_variants_[raw(graph)] || c_.now.nodes[c_.now.node_of(step)].graph == c_.graphs[graph];
    }

    bool is_kept(const std::string& id, Role role) {
        const std::vector<StepId> found = c_.finder.steps(id, role);
        return !found.empty() && is_in_reach(found.back());
    }

    /// The same words close by, or else anywhere, or else the next new statement of the same kind.
    std::optional<StepId> guess_heir(const Step& old) {
        const auto has_same_words = [&](const Step& step) {
            return old.text != none<TextId> && step.text != none<TextId> &&
                   c_.old.texts[old.text].pattern == c_.now.texts[step.text].pattern;
        };
        std::optional<StepId> alike;
        const StepId stop = std::min(c_.now.nodes[c_.nodes[node_]].steps.stop, following(cursor_, farthest_heir));
        for (StepId id = cursor_; id < stop && !is_claimed_[raw(id)]; id = following(id)) {
            const Step& step = c_.now.steps[id];
            if (has_same_words(step)) {
                return id;
            }
            const bool is_same_kind = step.id.exists() && step.action == old.action &&
                                      (old.action != Action::Command ||
                                       c_.old.commands[old.command()].name == c_.now.commands[step.command()].name);
            alike = !alike && is_same_kind ? id : alike;
        }
        const auto moved =
            old.text != none<TextId> ? new_words_.find(c_.old.texts[old.text].pattern) : new_words_.end();
        return moved != new_words_.end() && !is_claimed_[raw(moved->second)] ? moved->second : alike;
    }

    void pass(StepId step) {
        is_claimed_[raw(step)] = true;
        if (c_.now.nodes[c_.nodes[node_]].steps.contains(step)) {
            cursor_ = following(step);
        }
    }

    void compare_statement(StepId first) {
        const Step& guard = c_.old.steps[first];
        const Step& old = c_.old.steps[statement_under(c_.old, first)];
        const std::string id = c_.old.spell(old.id);
        const std::optional<Role> role = place_role(old);
        const std::vector<StepId> same = c_.finder.steps(id, Role::Any);
        const bool loses_once = guard.once && !is_kept(id, Role::Once);
        const bool loses_place = role && !is_kept(id, *role);
        const bool loses_seen = (guard.watched || old.watched) && same.empty();
        const bool is_lost = loses_once || loses_place || loses_seen;
        const std::optional<StepId> heir = !same.empty() ? same.back() : (is_lost ? guess_heir(old) : std::nullopt);
        if (heir) {
            pass(*heir);
        }
        if (!is_lost) {
            return;
        }
        is_reported_[raw(first)] = true;
        const std::string what = fmt::format("{} in `{}`", quote_step(c_.old, old), c_.old.nodes[node_].name);
        const Span span = heir ? c_.story.steps[*heir].span : c_.story.declared_at(c_.nodes[node_]);
        Diagnostic& diagnostic =
            loses_once && (heir || !role)
                ? c_.report(Rule::RepeatedOnce, span,
                            fmt::format("saves that have spent the `[once]` on {} could run it again", what))
                : c_.report(
                      loses_place ? Rule::LostPlace : Rule::LostValue, span,
                      fmt::format("{} is gone, and saves may {}", what, loses_place ? "stand there" : "have seen it"));
        diagnostic.with_help(advise(id, heir, !same.empty(), loses_once));
    }

    std::string advise(const std::string& id, std::optional<StepId> heir, bool has_same_id, bool loses_once) const {
        if (!heir) {
            return fmt::format("end the statement that takes its place with `#was:{}`", id);
        }
        if (has_same_id && !is_in_reach(*heir)) {
            return "instances cannot follow it into another graph; move it back, or leave a statement there with its "
                   "id";
        }
        if (has_same_id) {
            return loses_once ? "put the `[once]` back"
                              : "this is another kind of statement now; move the id to one of the old kind";
        }
        const LineId present = c_.now.steps[*heir].id;
        const bool has_tag = c_.story.names.ids.find(c_.now.spell(present)) != nullptr;
        return fmt::format("if this takes its place, end this line with `#{}:{}`", has_tag ? "was" : "id", id);
    }

    void compare_menu(StepId menu) {
        for (StepId at = c_.old.steps[menu].next; at != none<StepId>; at = c_.old.steps[at].other) {
            if (is_reported_[raw(at)]) {
                return;
            }
        }
        // Ids settle most menus, without a search of the node for its links.
        const MenuName name{name_options(c_.old, menu)};
        std::optional<StepId> found = c_.finder.menu(none<NodeId>, name);
        found = found ? found : c_.finder.menu(c_.nodes[node_], name_menu(c_.old, menu));
        if (!found || !is_in_reach(*found)) {
            c_.report(Rule::LostPlace, c_.story.declared_at(c_.nodes[node_]),
                      fmt::format("a save at the menu with the option `{}` would not know which menu to open",
                                  name.options.front()))
                .with_help("keep most of its options together in one menu of this node");
        }
    }

    Comparison& c_;
    std::vector<bool> is_claimed_;   ///< New steps that an old one accounts for.
    std::vector<bool> is_reported_;  ///< Old steps.
    std::vector<bool> has_variants_; ///< Old graphs that may run as an instance or under a key.
    std::unordered_map<std::string_view, StepId> new_words_;
    NodeId node_{};   ///< The old node under comparison.
    StepId cursor_{}; ///< In the new node, just after the last statement that was accounted for.
};

} // namespace

void compare_steps(Comparison& comparison) { StepComparer(comparison).run(); }

} // namespace plotc
