#include "sema/story.hpp"

#include "base/unicode.hpp"
#include "plotc/interpreter.hpp"
#include "plotc/yarn.hpp"

namespace plotc {
namespace {

std::optional<Value> try_evaluate(const Bundle& bundle, CodeId code, InstanceId instance) {
    NoHost host;
    try {
        std::vector<Value> values = evaluate(bundle, {}, host, code, instance);
        return values.empty() ? std::nullopt : std::optional(std::move(values.back()));
    } catch (const Fault&) {
        return std::nullopt;
    }
}

Link in_instance(const Bundle& bundle, Link link, InstanceId instance) {
    if (link.is_place() && link.instance == none<InstanceId>) {
        const GraphId graph = bundle.nodes[link.node].graph;
        link.instance = bundle.instances[instance].graph == graph ? instance : InstanceId{raw(graph)};
    }
    return link;
}

const Override* override_of(const Bundle& bundle, const Use& use, InstanceId instance) {
    const Override* argument =
        use.step == none<StepId> ? nullptr : bundle.find_override(instance, use.step, use.parameter);
    return argument != nullptr ? argument : bundle.find_override(instance, none<StepId>, raw(use.param));
}

} // namespace

std::optional<Alternation> parse_alternation(std::string_view name) {
    if (name == "turns" || name == "strict") {
        return name == "turns" ? Alternation::Turns : Alternation::Strict;
    }
    return name == "off" ? std::optional(Alternation::Off) : std::nullopt;
}

bool Names::excuses(std::string_view name) const {
    if (lost_any_names || (lost_foreign_names && !is_ascii(name))) {
        return true;
    }
    const std::vector<std::string_view> words =
        maybe_declared.size() > 0 ? words_in(name) : std::vector<std::string_view>();
    return !words.empty() &&
           std::ranges::all_of(words, [&](std::string_view word) { return maybe_declared.contains(word); });
}

std::string_view Story::name_of(Symbol symbol) const {
    const std::uint32_t index = symbol.index;
    switch (symbol.is) {
    case Symbol::Is::Speaker: return bundle.speakers[SpeakerId{index}].name;
    case Symbol::Is::Actor: return bundle.actors[index];
    case Symbol::Is::Command: return bundle.commands[CommandId{index}].name;
    case Symbol::Is::Function: {
        // One that takes any number of values is in the bundle once for each count, as `name/3`.
        const std::string_view name = bundle.functions[FunctionId{index}].name;
        return name.substr(0, name.find('/'));
    }
    case Symbol::Is::Variable: return bundle.variables[VariableId{index}].name;
    case Symbol::Is::Enum: return bundle.enums[EnumId{index}].name;
    case Symbol::Is::Assets: return bundle.asset_types[index];
    case Symbol::Is::Animator: return bundle.animators[AnimatorId{index}].name;
    case Symbol::Is::Instance: return bundle.instances[InstanceId{index}].name;
    case Symbol::Is::Node: return bundle.nodes[NodeId{index}].name;
    case Symbol::Is::Case: {
        const auto owner = make_id<EnumId>(static_cast<std::size_t>(
            std::ranges::upper_bound(first_cases.rows(), index) - first_cases.rows().begin() - 1));
        return bundle.enums[owner].cases[index - first_cases[owner]].name;
    }
    case Symbol::Is::Parameter: return bundle.parameters[ParameterId{index}].name;
    case Symbol::Is::Id: return names.ids.names()[index];
    }
    return "";
}

std::optional<Link> Story::target_of(StepId step, InstanceId instance) const {
    const CodeId code = bundle.steps[step].operands;
    if (code == none<CodeId> || is_computed_link(bundle, bundle.steps[step])) {
        return std::nullopt;
    }
    if (const Instruction& first = bundle.code[code]; first.op == Op::Link) {
        return in_instance(bundle, {InstanceId{first.b}, NodeId{first.a}}, instance);
    }
    const std::optional<Value> value = try_evaluate(bundle, code, instance);
    return value ? std::optional(as<Link>(*value)) : std::nullopt;
}

std::optional<Value> Story::param_in(VariableId param, InstanceId instance) const {
    const Variable& variable = bundle.variables[param];
    if (bundle.instances[instance].graph != variable.graph) {
        instance = InstanceId{raw(variable.graph)};
    }
    const Override* changed = bundle.find_override(instance, none<StepId>, raw(param));
    return try_evaluate(bundle, changed != nullptr ? changed->value : variable.value, instance);
}

std::optional<Value> Story::value_of(const Use& use, InstanceId instance) const {
    if (const Override* changed = override_of(bundle, use, instance)) {
        return try_evaluate(bundle, changed->value, instance);
    }
    if (use.param != none<VariableId>) {
        return param_in(use.param, instance);
    }
    return use.kind == Kind::Link ? Value(in_instance(bundle, as<Link>(use.constant), instance)) : use.constant;
}

Span Story::override_span(const Use& use, InstanceId instance) const {
    const Override* changed = override_of(bundle, use, instance);
    if (changed == nullptr || changed->value == none<CodeId>) {
        return {};
    }
    return std::ranges::lower_bound(override_spans, changed->value, {}, &std::pair<CodeId, Span>::first)->second;
}

bool Story::can_start(InstanceId instance) const {
    const GraphId graph = bundle.instances[instance].graph;
    if (graph == none<GraphId> || bundle.graphs[graph].nodes.empty()) {
        return false;
    }
    // A declared instance that lacks a value has its own error; counting it out here would only add more.
    return raw(instance) != raw(graph) ||
           std::ranges::none_of(names.graphs[graph].variables.values(), [&](VariableId id) {
               return bundle.variables[id].value == none<CodeId> && bundle.variables[id].type.kind != Kind::Unknown;
           });
}

} // namespace plotc
