#include "runtime/overrides.hpp"

#include "runtime/finder.hpp"

namespace plotc {
namespace {

std::string ticked(std::string_view name) { return "`" + std::string(name) + "`"; }

IdRange<StepId> steps_of_graph(const Bundle& bundle, GraphId graph) {
    const IdRange<NodeId> nodes = bundle.graphs[graph].nodes;
    if (nodes.empty()) {
        return {};
    }
    return {bundle.nodes[nodes.first].steps.first, bundle.nodes[NodeId{raw(nodes.stop) - 1}].steps.stop};
}

const std::vector<Parameter>& parameters_at(const Bundle& bundle, StepId step) {
    return bundle.commands[bundle.steps[step].command()].parameters;
}

/// As in a script: a node of `graph` wins over a graph of that name, and a link into `graph` stays in the instance.
Link link_named(const Bundle& bundle, GraphId graph, const std::string& name) {
    if (name == "END" || name == "RETURN") {
        return {none<InstanceId>, name == "END" ? end_node : return_node};
    }
    std::optional<Link> link = bundle.find_link(bundle.name_of(graph) + "." + name);
    link = link ? link : bundle.find_link(name);
    if (!link) {
        throw Fault("the story has no graph or node named " + ticked(name));
    }
    if (const std::optional<ParameterId> needed = bundle.required_parameter(link->node)) {
        throw Fault(ticked(name) + " cannot be the value of a link, because it needs an argument for " +
                    ticked(bundle.parameters[*needed].name));
    }
    if (raw(link->instance) == raw(graph)) {
        return {none<InstanceId>, link->node};
    }
    if (const std::optional<VariableId> unset = bundle.unset_param(link->instance)) {
        throw Fault(ticked(name) + " cannot be started, because its param " + ticked(bundle.variables[*unset].name) +
                    " has no value");
    }
    return *link;
}

EnumValue case_named(const Bundle& bundle, EnumId type, std::string_view name) {
    const Enum& row = bundle.enums[type];
    const auto found = std::ranges::find_if(
        row.cases, [&](const EnumCase& each) { return each.name == name || row.name + "." + each.name == name; });
    if (found == row.cases.end()) {
        throw Fault(ticked(row.name) + " has no case named " + ticked(name));
    }
    return {type, static_cast<std::uint32_t>(found - row.cases.begin())};
}

/// From the way that a set prints: its cases, with commas between.
SetValue set_named(const Bundle& bundle, EnumId type, std::string_view names) {
    constexpr std::string_view between = ", ";
    std::vector<Value> cases;
    for (std::size_t at = names.find_first_not_of(between); at != std::string_view::npos;) {
        const std::size_t end = names.find_first_of(between, at);
        cases.emplace_back(case_named(bundle, type, names.substr(at, end - at)));
        at = names.find_first_not_of(between, end);
    }
    return set_of(type, cases);
}

std::int32_t state_named(const Animator& animator, const Value& value) {
    const auto* path = std::get_if<std::string>(&value);
    std::vector<std::int32_t> tails;
    for (const AnimatorState& state : animator.states) {
        if (path != nullptr ? state.path == *path : Value(state.hash) == value) {
            return state.hash;
        }
        if (path != nullptr && state.path.ends_with("." + *path)) {
            tails.push_back(state.hash);
        }
    }
    if (tails.size() != 1) {
        throw Fault(ticked(animator.name) + (tails.empty() ? " has no such state" : " has several such states"));
    }
    return tails.front();
}

/// What `code` gives at `index`, if it needs nothing from a run.
std::optional<Value> constant_at(const Bundle& bundle, CodeId code, std::size_t index, InstanceId instance) {
    for (CodeId at = code; code != none<CodeId> && bundle.code[at].op != Op::Done; at = following(at)) {
        if (const Op op = bundle.code[at].op;
            op == Op::Visits || op == Op::Seen || op == Op::Random || op == Op::Turn) {
            return std::nullopt;
        }
    }
    try {
        NoHost host;
        return code == none<CodeId> ? std::nullopt : std::optional(evaluate(bundle, {}, host, code, instance)[index]);
    } catch (const Fault&) {
        return std::nullopt;
    }
}

/// A local's first value may come from params, and so be out of range under one key only.
void check_keyed_locals(const Bundle& bundle, const State& trial, InstanceId instance, GraphId graph) {
    NoHost host;
    for (const Variable& variable : bundle.variables) {
        if (variable.graph == graph && variable.storage == Storage::Local) {
            fit(bundle, evaluate(bundle, trial, host, variable.value, instance).back(), variable.type, variable.name);
        }
    }
}

} // namespace

SceneValue find_override_target(const Bundle& bundle, GraphId graph, std::string_view name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos) {
        for (const VariableId id : bundle.variables.ids()) {
            const Variable& variable = bundle.variables[id];
            if (variable.graph == graph && variable.storage == Storage::Param && variable.name == name) {
                return {none<StepId>, raw(id)};
            }
        }
        throw Fault(ticked(bundle.name_of(graph)) + " has no param named " + ticked(name));
    }
    for (const StepId id : steps_of_graph(bundle, graph)) {
        const Step& step = bundle.steps[id];
        if (step.action != Action::Command || bundle.spell(step.id) != name.substr(0, dot)) {
            continue;
        }
        const Signature& command = bundle.commands[step.command()];
        const auto parameter = std::ranges::find(command.parameters, name.substr(dot + 1), &Parameter::name);
        if (parameter == command.parameters.end()) {
            throw Fault(ticked(command.name) + " has no parameter named " + ticked(name.substr(dot + 1)));
        }
        if (!parameter->exposed) {
            throw NotExposed(ticked(command.name) + " does not expose " + ticked(parameter->name));
        }
        return {id, static_cast<std::uint32_t>(parameter - command.parameters.begin())};
    }
    throw Fault(ticked(bundle.name_of(graph)) + " has no command with the id " + ticked(name.substr(0, dot)));
}

std::string override_name(const Bundle& bundle, StepId step, std::uint32_t target) {
    return step == none<StepId> ? bundle.variables[VariableId{target}].name
                                : bundle.spell(bundle.steps[step].id) + "." + parameters_at(bundle, step)[target].name;
}

const Type& override_type(const Bundle& bundle, StepId step, std::uint32_t target) {
    return step == none<StepId> ? bundle.variables[VariableId{target}].type : parameters_at(bundle, step)[target].type;
}

Value fit_override(const Bundle& bundle, GraphId graph, StepId step, std::uint32_t target, Value value) {
    return fit_given(bundle, graph, override_type(bundle, step, target), override_name(bundle, step, target),
                     std::move(value));
}

Value fit_given(const Bundle& bundle, GraphId graph, const Type& type, std::string_view holder, Value value) {
    const auto* name = std::get_if<std::string>(&value);
    if (type.kind == Kind::Link) {
        // By name even if it is a Link already, which proves that it is one of this story.
        const auto* link = std::get_if<Link>(&value);
        if (link != nullptr && link->is_place() && !bundle.nodes.contains(link->node)) {
            throw Fault("the link is not a place in this story");
        }
        if (link != nullptr || name != nullptr) {
            value = link_named(bundle, graph, name != nullptr ? *name : full_name(bundle, *link));
        }
    } else if (type.kind == Kind::State) {
        value = state_named(bundle.animators[AnimatorId{type.which}], value);
    } else if (type.kind == Kind::Enum && name != nullptr) {
        value = case_named(bundle, EnumId{type.which}, *name);
    } else if (type.kind == Kind::Set && name != nullptr) {
        value = set_named(bundle, EnumId{type.which}, *name);
    } else if ((type.kind == Kind::Actor || type.kind == Kind::Asset) && name != nullptr && name->empty()) {
        throw Fault("the name is empty");
    } else if (const auto* number = std::get_if<std::int32_t>(&value);
               type.kind == Kind::Actor && number != nullptr && *number < -1) {
        throw Fault("an actor's number is -1 or more");
    }
    return fit(bundle, std::move(value), type, holder);
}

std::optional<VariableId> missing_param(const Bundle& bundle, const State& state, InstanceId instance) {
    const InstanceId base = base_of(bundle, state, instance);
    for (const VariableId id : bundle.variables.ids()) {
        const Variable& variable = bundle.variables[id];
        if (variable.graph == bundle.instances[base].graph && variable.value == none<CodeId> &&
            bundle.find_override(base, none<StepId>, raw(id)) == nullptr &&
            scene_value(bundle, state, instance, none<StepId>, raw(id)) == nullptr) {
            return id;
        }
    }
    return std::nullopt;
}

KeyedInstance make_keyed(const Bundle& bundle, InstanceId base, std::string_view key,
                         std::span<const Setting> settings) {
    if (key.empty()) {
        throw std::invalid_argument("a key cannot be empty");
    }
    const GraphId graph = bundle.instances[base].graph;
    const InstanceId id = bundle.instances.next_id();
    State trial;
    KeyedInstance& keyed = trial.keyed.emplace_back(KeyedInstance{std::string(key), base});
    for (const Setting& setting : settings) {
        try {
            SceneValue given = find_override_target(bundle, graph, setting.name);
            if (scene_value(bundle, trial, id, given.step, given.target) != nullptr) {
                throw Fault("it is set twice");
            }
            given.value = fit_override(bundle, graph, given.step, given.target, setting.value);
            keyed.values.push_back(std::move(given));
        } catch (const Fault& fault) {
            throw std::invalid_argument(ticked(key) + " cannot override " + ticked(setting.name) + ": " + fault.what());
        }
    }
    if (const std::optional<VariableId> missing = missing_param(bundle, trial, id)) {
        throw std::invalid_argument(ticked(key) + " must set " + ticked(bundle.variables[*missing].name) +
                                    ", for which " + ticked(bundle.instances[base].name) + " has no default");
    }
    try {
        check_keyed_locals(bundle, trial, id, graph);
    } catch (const Fault& fault) {
        throw std::invalid_argument("with the overrides of " + ticked(key) + ", " + fault.what());
    }
    return std::move(keyed);
}

InstanceId put_keyed(const Bundle& bundle, State& state, KeyedInstance keyed) {
    auto found = std::ranges::find_if(state.keyed, [&](const KeyedInstance& other) {
        return other.key == keyed.key && bundle.instances[other.base].graph == bundle.instances[keyed.base].graph;
    });
    found = found != state.keyed.end() ? found : state.keyed.emplace(found);
    *found = std::move(keyed);
    return make_id<InstanceId>(bundle.instances.size() + static_cast<std::size_t>(found - state.keyed.begin()));
}

std::vector<Overridable> list_overridable(const Bundle& bundle, std::string_view graph) {
    const std::optional<Link> link = bundle.find_link(graph);
    if (!link) {
        throw std::invalid_argument("the story has no graph or node named " + ticked(graph));
    }
    std::vector<Overridable> list;
    const auto add = [&](StepId step, std::uint32_t target, CodeId own, std::string command) {
        const Override* changed = bundle.find_override(link->instance, step, target);
        const CodeId code = changed != nullptr ? changed->value : own;
        const std::size_t index = changed != nullptr || step == none<StepId> ? 0 : target;
        list.push_back({override_name(bundle, step, target), std::move(command), override_type(bundle, step, target),
                        code == none<CodeId>, constant_at(bundle, code, index, link->instance)});
    };
    const GraphId owner = bundle.instances[link->instance].graph;
    for (const VariableId id : bundle.variables.ids()) {
        if (bundle.variables[id].graph == owner && bundle.variables[id].storage == Storage::Param) {
            add(none<StepId>, raw(id), bundle.variables[id].value, "");
        }
    }
    for (const StepId id : steps_of_graph(bundle, owner)) {
        const Step& step = bundle.steps[id];
        for (std::uint32_t i = 0; step.action == Action::Command && i < parameters_at(bundle, id).size(); ++i) {
            if (parameters_at(bundle, id)[i].exposed) {
                add(id, i, step.operands, bundle.commands[step.command()].name);
            }
        }
    }
    return list;
}

} // namespace plotc
