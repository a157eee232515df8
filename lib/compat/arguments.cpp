// The arguments of the nodes that saves stand in. Loading gives each parameter the saved value of its name, or else its
// default, and drops the run if there is neither or the value does not fit.
#include "compat/comparison.hpp"
#include "plotc/operators.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

std::optional<ParameterId> parameter_named(const Bundle& bundle, NodeId node, const std::string& name) {
    for (const ParameterId id : bundle.nodes[node].parameters) {
        if (bundle.parameters[id].name == name) {
            return id;
        }
    }
    return std::nullopt;
}

/// Whether the value that `given` makes is sure to be the parameter's default.
bool is_default(const Bundle& bundle, const OwnParameter& parameter, const Instruction& given) {
    if (parameter.value == none<CodeId> || operator_of(given.op).is != OpClass::Constant ||
        bundle.code[following(parameter.value)].op != Op::Done) {
        return false;
    }
    const Instruction& usual = bundle.code[parameter.value];
    if (usual.op == Op::String && given.op == Op::String) {
        return bundle.strings[StringId{usual.a}] == bundle.strings[StringId{given.a}];
    }
    if (usual.op == Op::Text && given.op == Op::Text) {
        return bundle.texts[TextId{usual.a}].pattern == bundle.texts[TextId{given.a}].pattern;
    }
    return usual.op == given.op && usual.a == given.a && usual.b == given.b;
}

class ArgumentComparer {
  public:
    ArgumentComparer(Comparison& comparison, NodeId node)
        : c_(comparison), from_(node), to_(comparison.nodes[node]), name_(node_name(comparison.old, node)) {}

    void run() {
        std::vector<ParameterId> fresh;
        std::set<ParameterId> kept;
        for (const ParameterId id : c_.now.nodes[to_].parameters) {
            if (const std::optional<ParameterId> saved = find_saved_argument(c_.old, from_, c_.now.parameters[id])) {
                kept.insert(*saved);
                compare_parameter(*saved, id);
            } else {
                fresh.push_back(id);
            }
        }
        for (const ParameterId id : c_.old.nodes[from_].parameters) {
            if (!kept.contains(id)) {
                report_gone(c_.old.parameters[id], fresh);
            }
        }
        for (const ParameterId id : fresh) {
            if (c_.now.parameters[id].value == none<CodeId>) {
                report_required(id);
            }
        }
    }

  private:
    Span declared_at(ParameterId id) const { return c_.story.declared_at(Symbol::Is::Parameter, raw(id)); }
    std::string loss_of(const OwnParameter& parameter) const {
        return fmt::format("parameter {}.{}", name_, parameter.name);
    }

    void compare_parameter(ParameterId saved, ParameterId id) {
        const OwnParameter& old = c_.old.parameters[saved];
        const OwnParameter& now = c_.now.parameters[id];
        if (old.name == now.name && report_reused_name(old, id)) {
            return;
        }
        const TypeChange change = compare_types(old.type, now.type);
        if (change == TypeChange::Fits) {
            compare_cases(c_, old.type, now.type, old.name);
            compare_links(saved, id);
            return;
        }
        const bool is_retyped = change == TypeChange::Retyped;
        c_.report(Rule::LostPlace, loss_of(old) + " as " + c_.now.spell(now.type), declared_at(id),
                  fmt::format("`{}` was {} and is now {}, so a save that stands in `{}`{} could not go on", old.name,
                              c_.old.spell(old.type), c_.now.spell(now.type), name_,
                              is_retyped ? "" : " with a value outside the new range"))
            .with_help(is_retyped ? "keep the old type, and add a parameter with a default for the new one"
                                  : "keep the old range, and limit the value where it is given, with `clamp`");
    }

    /// A present name wins over a `#was:`, so the saved argument would go to the wrong parameter.
    bool report_reused_name(const OwnParameter& old, ParameterId taker) {
        for (const ParameterId id : c_.now.nodes[to_].parameters) {
            const OwnParameter& renamed = c_.now.parameters[id];
            const std::optional<ParameterId> before = parameter_named(c_.old, from_, renamed.name);
            const bool had_tag = before && std::ranges::count(c_.old.parameters[*before].former_names, old.name) > 0;
            if (id != taker && !had_tag && std::ranges::count(renamed.former_names, old.name) > 0) {
                c_.report(Rule::LostValue, "reuse of " + loss_of(old), declared_at(taker),
                          fmt::format("this would take the saved value of the old `{}`, which is now `{}`", old.name,
                                      renamed.name))
                    .with_note(declared_at(id), "it was renamed here")
                    .with_help("give this one a name that no save holds");
                return true;
            }
        }
        return false;
    }

    void compare_links(ParameterId saved, ParameterId id) {
        const OwnParameter& old = c_.old.parameters[saved];
        std::set<std::string> targets;
        for (const Link link : c_.old_links.given_to(saved)) {
            if (link.is_place()) {
                targets.insert(full_name(c_.old, link));
            }
        }
        for (const std::string& target : targets) {
            const std::optional<Link> found = c_.finder.link(target);
            if (found && !c_.now.required_parameter(found->node)) {
                continue;
            }
            c_.report(Rule::LostPlace, fmt::format("link to {} in {}", target, loss_of(old)), declared_at(id),
                      fmt::format("a save that stands in `{}` may hold a link to `{}` in `{}`, and that node {}", name_,
                                  target, old.name, found ? "needs arguments now" : "is gone"))
                .with_help(found
                               ? "give each of that node's parameters a default"
                               : "keep the node, or name it with `#was:` on the `==` line of one that takes its place");
        }
    }

    /// Takes the parameter that seems to be its heir out of `fresh`, so that a rename is one finding.
    void report_gone(const OwnParameter& old, std::vector<ParameterId>& fresh) {
        const auto heir = std::ranges::find_if(fresh, [&](ParameterId id) {
            return compare_types(old.type, c_.now.parameters[id].type) != TypeChange::Retyped;
        });
        if (heir == fresh.end()) {
            c_.report(Rule::LostValue, loss_of(old), c_.story.declared_at(to_),
                      fmt::format("the parameter `{}` is gone, so its saved value would be dropped", old.name))
                .with_help(fmt::format("if it was renamed, end this line with `#was:{}=` and its new name", old.name));
            return;
        }
        const OwnParameter& now = c_.now.parameters[*heir];
        const bool has_default = now.value != none<CodeId>;
        c_.report(has_default ? Rule::LostValue : Rule::LostPlace, has_default ? loss_of(old) : "new " + loss_of(now),
                  declared_at(*heir),
                  fmt::format("the parameter `{}` is gone, so a save that stands in `{}` would have {} for `{}`",
                              old.name, name_, has_default ? "only the default" : "no value", now.name))
            .with_help(fmt::format("if `{1}` is its new name, end this line with `#was:{0}={1}`", old.name, now.name));
        fresh.erase(heir);
    }

    void report_required(ParameterId id) {
        const OwnParameter& parameter = c_.now.parameters[id];
        c_.report(Rule::LostPlace, "new " + loss_of(parameter), declared_at(id),
                  fmt::format("a save that stands in `{}` has no value for `{}`, and could not go on", name_,
                              parameter.name))
            .with_help("give it a default with `= ...`");
    }

    Comparison& c_;
    const NodeId from_;
    const NodeId to_;
    const std::string name_;
};

} // namespace

std::optional<ParameterId> find_saved_argument(const Bundle& old, NodeId from, const OwnParameter& parameter) {
    std::optional<ParameterId> found = parameter_named(old, from, parameter.name);
    for (const std::string& former : parameter.former_names) {
        found = found ? found : parameter_named(old, from, former);
    }
    return found;
}

std::string lacking_argument(const Comparison& comparison, NodeId from, NodeId to) {
    for (const ParameterId id : comparison.now.nodes[to].parameters) {
        const OwnParameter& parameter = comparison.now.parameters[id];
        const std::optional<ParameterId> saved = find_saved_argument(comparison.old, from, parameter);
        if (saved ? compare_types(comparison.old.parameters[*saved].type, parameter.type) != TypeChange::Fits
                  : parameter.value == none<CodeId>) {
            return fmt::format("they hold no value{} for the parameter `{}` of `{}`",
                               saved ? " that is sure to fit" : "", parameter.name, node_name(comparison.now, to));
        }
    }
    return "";
}

std::string missed_argument(const Comparison& comparison, NodeId from, NodeId to) {
    const Bundle& now = comparison.now;
    const std::vector<LinkMap::Edge>& links = comparison.new_links.into(to);
    const auto is_straight = [&](const LinkMap::Edge& link) { return link.from == comparison.nodes[from]; };
    const bool has_straight = std::ranges::any_of(links, is_straight);
    for (const LinkMap::Edge& link : links) {
        if (has_straight && !is_straight(link)) {
            continue;
        }
        const std::vector<Instruction> given =
            trace_values(now, now.steps[link.step].operands, [](const auto&, const auto&) {});
        for (const ParameterId id : now.nodes[to].parameters) {
            const OwnParameter& parameter = now.parameters[id];
            // The link itself comes first.
            if (parameter.position + 1 < given.size() && !find_saved_argument(comparison.old, from, parameter) &&
                !is_default(now, parameter, given[parameter.position + 1])) {
                return fmt::format("they would have the default for the parameter `{}`, not what `{}` gives it",
                                   parameter.name, node_name(now, link.from));
            }
        }
    }
    return "";
}

bool is_only_played_by(const Comparison& comparison, NodeId from, NodeId to) {
    const std::vector<StepId> callers = comparison.old_links.callers_of(from);
    return !callers.empty() && std::ranges::all_of(callers, [&](StepId caller) {
        const NodeId outer = comparison.old.node_of(caller);
        return outer != from && comparison.nodes[outer] == to;
    });
}

void compare_arguments(Comparison& comparison) {
    if (comparison.old.parameters.empty() && comparison.now.parameters.empty()) {
        return;
    }
    // A save that is made straight after `start` stands at the top of its node.
    const std::vector<NodeId> starts = comparison.old_links.starts();
    const NodeSet started(starts.begin(), starts.end());
    const NodeSet outermost = comparison.old_links.outermost(starts);
    for (const NodeId node : comparison.old.nodes.ids()) {
        const NodeId home = comparison.nodes[node];
        if (home == none<NodeId>) {
            continue;
        }
        // One that was written out in its caller has the caller's arguments from then on.
        const auto is_gone = [&](StepId play) { return comparison.places[play] == none<StepId>; };
        if (node_name(comparison.old, node) != node_name(comparison.now, home) && !outermost.contains(node) &&
            is_only_played_by(comparison, node, home) &&
            std::ranges::all_of(comparison.old_links.callers_of(node), is_gone)) {
            continue;
        }
        bool is_stood_in = started.contains(node);
        for (const StepId id : comparison.old.nodes[node].steps) {
            is_stood_in = is_stood_in || comparison.old.steps[id].action == Action::Play ||
                          comparison.now.nodes[home].steps.contains(comparison.places[id]);
        }
        if (is_stood_in) {
            ArgumentComparer(comparison, node).run();
        }
    }
}

} // namespace plotc
