// Instances: what each is made from, and its overrides, by name or by a step's id.
#include "base/digraph.hpp"
#include "base/unicode.hpp"
#include "plotc/interpreter.hpp"
#include "sema/ids.hpp"
#include "sema/values.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

InstanceId find_base(const Scope& scope, const Declaration& syntax) {
    const std::string_view name = scope.view(syntax.target);
    if (const InstanceId* base = scope.names.instances.find(name)) {
        scope.refer(Symbol::Is::Instance, *base, syntax.target, NameRole::Links);
        return *base;
    }
    if (!syntax.broken && !scope.names.excuses(name)) {
        const auto nearest = scope.names.instances.nearest(name);
        const bool is_other = nearest && nearest->name != normal_name(scope.view(syntax.name));
        scope.report(Rule::DanglingLink, syntax.target, fmt::format("no graph or instance is named `{}`", name))
            .with_help(
                is_other
                    ? scope.suggest(nearest->name)
                    : fmt::format(
                          "a graph is named after its file: is {}.dlg missing, renamed, or left out of the project?",
                          name));
    }
    return none<InstanceId>;
}

/// What the left side of an override names.
struct Target {
    StepId step = none<StepId>;
    std::uint32_t index = 0;
    Type type;
    std::string_view name;
};

class Overrider {
  public:
    Overrider(Analysis& analysis, InstanceId id, Fragment& out, const std::unordered_map<std::uint64_t, StepId>& steps)
        : analysis_(analysis), story_(analysis.story), id_(id), instance_(story_.bundle.instances[id]),
          syntax_(*analysis.instances[id].syntax), scope_(analysis, *analysis.instances[id].ast, out), steps_(steps) {}

    void run() {
        bool any_broken = syntax_.broken;
        for (const Item& item : syntax_.items.of(scope_.ast.items)) {
            any_broken |= item.broken;
            if (!item.broken) {
                apply(item);
            }
        }
        check_required(any_broken);
        std::vector<Override> own;
        for (const auto& [key, value] : values_) {
            own.push_back({key.first, key.second, value});
        }
        instance_.overrides.reserve(own.size() + inherited().size());
        std::ranges::set_union(own, inherited(), std::back_inserter(instance_.overrides), {}, &Override::key,
                               &Override::key);
    }

  private:
    const std::vector<Override>& inherited() const { return story_.bundle.instances[analysis_.bases[id_]].overrides; }

    /// Enters the param with no value, unless it is set or inherited. Says whether it did.
    bool enter_as_missing(VariableId param) {
        const std::pair key(none<StepId>, raw(param));
        return !std::ranges::binary_search(inherited(), key, {}, &Override::key) &&
               values_.emplace(key, none<CodeId>).second;
    }

    const std::string& graph_name() const { return story_.bundle.name_of(instance_.graph); }
    const NameMap<VariableId>& variables() const { return story_.names.graphs[instance_.graph].variables; }

    void apply(const Item& item) {
        const std::string_view written = scope_.view(item.name);
        const std::size_t dot = written.find('.');
        const std::optional<Target> target = dot == std::string_view::npos
                                                 ? find_param(item.name)
                                                 : find_argument(written.substr(0, dot), written.substr(dot + 1));
        if (!target) {
            return;
        }
        if (const auto [first, is_new] = places_.emplace(std::pair(target->step, target->index), item.name); !is_new) {
            scope_
                .report(Rule::OverrideDuplicate, item.name,
                        fmt::format("`{}` is set twice in `{}`", written, instance_.name))
                .with_note(scope_.span(first->second), "it is first set here")
                .with_help("keep one of the two lines");
            return;
        }
        const std::uint64_t seed = text_seed_of({"override", instance_.name, normal_name(written)});
        const CodeId value =
            compile_value(scope_, item,
                          {target->type, target->name, Needs::Nothing, seed, Rule::OverrideType, instance_.graph})
                .code;
        values_[{target->step, target->index}] = value;
        if (value != none<CodeId>) {
            story_.override_spans.emplace_back(value, scope_.span(item.value_text));
        }
    }

    std::optional<Target> find_param(Slice slice) {
        const std::string_view name = scope_.view(slice);
        const VariableId* id = variables().find(name);
        if (id != nullptr) {
            scope_.refer(Symbol::Is::Variable, *id, slice, NameRole::Writes);
            if (const Variable& variable = story_.bundle.variables[*id]; variable.storage == Storage::Param) {
                return Target{none<StepId>, raw(*id), variable.type, variable.name};
            }
        } else if (story_.names.excuses(name)) {
            return std::nullopt;
        }
        Diagnostic& diagnostic =
            scope_.report(Rule::OverrideTarget, slice, fmt::format("`{}` has no param named `{}`", graph_name(), name));
        if (id != nullptr || story_.names.variables.find(name) != nullptr) {
            diagnostic.with_help(fmt::format(
                "`{}` is not a `param`, and only those can be overridden; a `local` can take its first value from one",
                name));
        } else if (const auto nearest = variables().nearest(name)) {
            diagnostic.with_help(scope_.suggest(nearest->name));
            enter_as_missing(nearest->value);
        } else {
            diagnostic.with_help(fmt::format(
                "declare `param {}` in that graph; a command's argument is overridden as `id.parameter`", name));
        }
        return std::nullopt;
    }

    std::optional<StepId> find_command_step(std::string_view id) {
        const Slice slice = scope_.file.slice_of(id);
        if (const WrittenId* written = story_.names.ids.find(id)) {
            scope_.refer(Symbol::Is::Id, written->index, scope_.file.slice_of(id));
        }
        const StepId step = steps_.at(find_id(story_.names, id).bits());
        if (step == none<StepId>) {
            if (!story_.names.maybe_used.contains(id) && !story_.names.excuses(id)) {
                const auto nearest = story_.names.ids.nearest(id);
                scope_
                    .report(Rule::OverrideTarget, slice,
                            fmt::format("`{}` has no command with the id `{}`", graph_name(), id))
                    .with_help(nearest && nearest->name != id
                                   ? did_you_mean(nearest->name)
                                   : fmt::format("end the command that you mean with `#id:{}`", id));
            }
            return std::nullopt;
        }
        const GraphId graph = story_.bundle.nodes[story_.bundle.node_of(step)].graph;
        const Action action = story_.bundle.steps[step].action;
        if (graph == instance_.graph && action == Action::Command) {
            return story_.bundle.steps[step].command() == none<CommandId> ? std::nullopt : std::optional(step);
        }
        const bool is_play = graph == instance_.graph && action == Action::Play;
        scope_
            .report(is_play ? Rule::OverrideNotExposed : Rule::OverrideTarget, slice,
                    is_play                    ? "the target of `Play` is not exposed"
                    : graph == instance_.graph ? fmt::format("`{}` is not the id of a command", id)
                                               : fmt::format("`{}` is in `{}`, and not in `{}`", id,
                                                             story_.bundle.name_of(graph), graph_name()))
            .with_note(story_.steps[step].span, "the id belongs to this")
            .with_help("an instance changes the exposed arguments of its own graph's commands; for anything else, use "
                       "a `param`");
        return std::nullopt;
    }

    std::optional<Target> find_argument(std::string_view id, std::string_view name) {
        const std::optional<StepId> step = find_command_step(id);
        const CommandId command = step ? story_.bundle.steps[*step].command() : none<CommandId>;
        if (!step || analysis_.commands[command].is_broken()) {
            return std::nullopt;
        }
        const Signature& signature = story_.bundle.commands[command];
        const auto parameter = std::ranges::find(signature.parameters, normal_name(name), &Parameter::name);
        if (parameter == signature.parameters.end()) {
            std::vector<std::string> all;
            std::ranges::transform(signature.parameters, std::back_inserter(all), &Parameter::name);
            const std::optional<std::string> nearest = nearest_name(name, all);
            scope_
                .report(Rule::OverrideTarget, scope_.file.slice_of(name),
                        fmt::format("`{}` has no parameter named `{}`", signature.name, name))
                .with_note(story_.steps[*step].span, "the id belongs to this command")
                .with_help(nearest ? did_you_mean(*nearest)
                                   : (all.empty() ? "it takes no arguments" : "its parameters are " + list_names(all)));
        } else if (!parameter->exposed) {
            scope_
                .report(Rule::OverrideNotExposed, scope_.file.slice_of(name),
                        fmt::format("`{}` does not let instances change `{}`", signature.name, name))
                .with_note(story_.declared_at(Symbol::Is::Command, raw(command)), "the command is declared here")
                .with_help(signature.built_in
                               ? "a built-in command exposes nothing; give it a `{param}` as its argument"
                               : fmt::format("write `expose {}: ...` in the command's declaration", name));
        } else {
            return Target{*step, static_cast<std::uint32_t>(parameter - signature.parameters.begin()), parameter->type,
                          parameter->name};
        }
        return std::nullopt;
    }

    /// What is missing is entered with no value, so that instances made from this one are not blamed again.
    void check_required(bool any_broken) {
        std::vector<std::string> missing;
        for (const VariableId id : story_.names.graphs[instance_.graph].required_params) {
            if (enter_as_missing(id)) {
                missing.push_back(story_.bundle.variables[id].name);
            }
        }
        if (!missing.empty() && !any_broken) {
            scope_
                .report(Rule::OverrideMissing, syntax_.name,
                        fmt::format("`{}` must set {}, for which `{}` has no default", instance_.name,
                                    list_names(missing), graph_name()))
                .with_help(fmt::format("indent a line below it: `{} = ...`", missing.front()));
        }
    }

    Analysis& analysis_;
    Story& story_;
    InstanceId id_;
    Instance& instance_;
    const Declaration& syntax_;
    const Scope scope_;
    const std::unordered_map<std::uint64_t, StepId>& steps_;
    std::map<std::pair<StepId, std::uint32_t>, CodeId> values_;
    std::map<std::pair<StepId, std::uint32_t>, Slice> places_;
};

/// A local's first value may come from params, and so be out of range in one instance only.
void check_first_values(Analysis& analysis, InstanceId id, std::span<const VariableId> locals_from_params) {
    const Story& story = analysis.story;
    const Instance& instance = story.bundle.instances[id];
    const auto lacks_value = [](const Override& changed) { return changed.value == none<CodeId>; };
    if (raw(id) == raw(instance.graph)
            ? !story.can_start(id)
            : instance.overrides.empty() || std::ranges::any_of(instance.overrides, lacks_value)) {
        return;
    }
    for (const VariableId local : locals_from_params) {
        const Variable& variable = story.bundle.variables[local];
        try {
            NoHost host;
            fit(story.bundle, evaluate(story.bundle, {}, host, variable.value, id).back(), variable.type,
                variable.name);
        } catch (const Fault& fault) {
            const Span declared = story.declared_at(Symbol::Is::Variable, raw(local));
            const bool is_graph = raw(id) == raw(instance.graph);
            report(analysis.diagnostics, Rule::OutOfRange,
                   is_graph ? declared : story.declared_at(Symbol::Is::Instance, raw(id)),
                   fmt::format("in `{}`, {}", instance.name, fault.what()))
                .with_note(is_graph ? Span() : declared, "this local takes its first value from a param")
                .with_help("change the param's value, or the local's range");
        }
    }
}

} // namespace

void find_instance_bases(Analysis& analysis) {
    Story& story = analysis.story;
    Fragment out = analysis.new_fragment();
    analysis.bases = Table<InstanceId, InstanceId>(analysis.instances.size(), none<InstanceId>);
    std::vector<Digraph::Edge> edges;
    for (const InstanceId id : analysis.instances.ids()) {
        if (const Declared& declared = analysis.instances[id]; declared.syntax != nullptr) {
            analysis.bases[id] = find_base({analysis, *declared.ast, out}, *declared.syntax);
        }
        if (analysis.bases[id] != none<InstanceId>) {
            edges.push_back({raw(id), raw(analysis.bases[id])});
        }
    }
    analysis.commit(std::move(out));
    const Components components = find_components(Digraph(analysis.instances.size(), edges));
    std::vector<bool> reported(components.is_cycle.size());
    for (const InstanceId id : analysis.instances.ids()) {
        if (const std::uint32_t component = components.of[raw(id)];
            components.is_cycle[component] && !reported[component]) {
            reported[component] = true;
            const InstanceId base = analysis.bases[id];
            report(analysis.diagnostics, Rule::DefinitionCycle, story.declared_at(Symbol::Is::Instance, raw(id)),
                   fmt::format("`{}` is, in the end, an instance of itself", story.bundle.instances[id].name))
                .with_note(base == id ? Span() : story.declared_at(Symbol::Is::Instance, raw(base)),
                           "this one is in the cycle too")
                .with_help("make one of them an instance of a graph");
        }
    }
    for (const std::uint32_t vertex : components.order) {
        const InstanceId id{vertex};
        if (analysis.bases[id] != none<InstanceId> &&
            story.bundle.instances[analysis.bases[id]].graph != none<GraphId>) {
            story.bundle.instances[id].graph = story.bundle.instances[analysis.bases[id]].graph;
            analysis.instance_order.push_back(id);
        }
    }
}

void define_overrides(Analysis& analysis) {
    std::vector<LineId> wanted;
    for (const InstanceId id : analysis.instance_order) {
        const Declared& declared = analysis.instances[id];
        for (const Item& item : declared.syntax->items.of(declared.ast->items)) {
            const std::string_view written = analysis.sources[declared.ast->file].view(item.name);
            if (const std::size_t dot = written.find('.'); dot != std::string_view::npos) {
                wanted.push_back(find_id(analysis.story.names, written.substr(0, dot)));
            }
        }
    }
    const std::unordered_map<std::uint64_t, StepId> steps = find_steps(analysis.story.bundle, wanted);
    Fragment out = analysis.new_fragment();
    constexpr std::size_t most_inherited = 10'000'000;
    std::size_t inherited = 0;
    for (const InstanceId id : analysis.instance_order) {
        // A required param that is not set is entered too, with no value.
        const Instance& base = analysis.story.bundle.instances[analysis.bases[id]];
        inherited += std::max(base.overrides.size(), analysis.story.names.graphs[base.graph].required_params.size());
        if (inherited > most_inherited) {
            report(analysis.diagnostics, Rule::Limit, analysis.story.declared_at(Symbol::Is::Instance, raw(id)),
                   "with this one, the instances inherit more than 10 million overrides in all")
                .with_help("make the values that they share the defaults of the graph's params");
            break;
        }
        Overrider(analysis, id, out, steps).run();
    }
    analysis.commit(std::move(out));
    Table<GraphId, std::vector<VariableId>> locals_from_params(analysis.story.names.graphs.size());
    for (const VariableId id : analysis.variables.ids()) {
        if (const Variable& local = analysis.story.bundle.variables[id];
            analysis.variables[id].starts_from_params && local.value != none<CodeId>) {
            locals_from_params[local.graph].push_back(id);
        }
    }
    for (const InstanceId id : analysis.story.bundle.instances.ids()) {
        if (const GraphId graph = analysis.story.bundle.instances[id].graph; graph != none<GraphId>) {
            check_first_values(analysis, id, locals_from_params[graph]);
        }
    }
}

} // namespace plotc
