#include "ide/callables.hpp"

#include "yarn/standard_functions.hpp"

namespace plotc::ide::typing {
namespace {

std::string_view parameter_text(const Description& description, std::size_t index) {
    const Slice slice = index < description.parameters.size() ? description.parameters[index] : Slice();
    return std::string_view(description.signature).substr(slice.begin, slice.size());
}

/// A bundle does not keep the defaults of the game's commands and functions, but their declarations show them.
Callable from_signature(const Surroundings& around, Symbol symbol, const Signature& signature) {
    Callable callable{describe(around.compilation, symbol), {}, signature.result};
    for (const Parameter& parameter : signature.parameters) {
        const bool has_default =
            parameter_text(callable.description, callable.inputs.size()).find('=') != std::string_view::npos;
        callable.inputs.push_back({parameter.name, parameter.type, parameter.effect, has_default});
    }
    return callable;
}

Callable from_parameters(const Surroundings& around, Symbol symbol, IdRange<ParameterId> parameters) {
    Callable callable{describe(around.compilation, symbol)};
    for (const ParameterId id : parameters) {
        const OwnParameter& parameter = around.bundle.parameters[id];
        callable.inputs.push_back({parameter.name, parameter.type, ActorEffect::Uses, parameter.value != none<CodeId>});
    }
    return callable;
}

/// A .ysls.json file wins over the game's C#, as it does in a compile.
std::optional<Callable> from_game(const Surroundings& around, std::string_view name, bool is_function) {
    const Project& project = around.compilation.project;
    for (const yarn::Definitions* all : {&project.yarn_definitions, &project.host.defined}) {
        const std::vector<yarn::Definition>& list = is_function ? all->functions : all->commands;
        if (const auto found = std::ranges::find(list, name, &yarn::Definition::name); found != list.end()) {
            Callable callable{describe(around.compilation, *found, is_function), {}, {found->result}};
            for (const yarn::DefinedParameter& one : found->parameters) {
                const bool is_optional = one.default_value || one.takes_rest || found->is_vague;
                callable.inputs.push_back({one.name, {one.kind}, ActorEffect::Uses, is_optional, one.takes_rest});
            }
            return callable;
        }
    }
    return std::nullopt;
}

std::optional<Callable> from_language(const Surroundings& around, std::string_view name, Kind result) {
    std::optional<Description> description =
        describe_built_in(name, around.is_yarn() ? Language::Yarn : Language::Dialogue);
    if (!description) {
        return std::nullopt;
    }
    Callable callable{std::move(*description), {}, {result}};
    for (std::size_t i = 0; i < callable.description.parameters.size(); ++i) {
        callable.inputs.push_back({std::string(take_while(parameter_text(callable.description, i), is_name_part))});
    }
    if (callable.inputs.empty()) {
        return callable;
    }
    if (name == "visits" || name.starts_with("visited") || name == "has_any_content") {
        callable.built_in = Op::Visits;
        callable.inputs.front().type = {Kind::Link};
    } else if (name == "seen") {
        callable.built_in = Op::Seen;
    } else if (name == "set") {
        callable.built_in = Op::Set;
        callable.inputs.resize(1);
        callable.inputs.front().takes_rest = true;
    } else if (name == "count") {
        callable.inputs.front().type = {Kind::Set, any_enum};
    } else if (!around.is_yarn()) {
        std::ranges::for_each(callable.inputs, [](Input& input) { input.type = {Kind::Float}; });
    }
    return callable;
}

} // namespace

std::optional<std::uint32_t> Callable::input_at(std::uint32_t position) const {
    if (position < inputs.size()) {
        return position;
    }
    return !inputs.empty() && inputs.back().takes_rest ? std::optional(static_cast<std::uint32_t>(inputs.size() - 1))
                                                       : std::nullopt;
}

Type Callable::type_at(std::uint32_t position) const {
    const std::optional<std::uint32_t> index = input_at(position);
    return index ? inputs[*index].type : Type{};
}

std::vector<BuiltInFunction> built_in_functions(const Surroundings& around) {
    if (!around.is_yarn()) {
        return {{"visits", Kind::Int}, {"seen", Kind::Bool},   {"random", Kind::Int}, {"min", Kind::Float},
                {"max", Kind::Float},  {"clamp", Kind::Float}, {"abs", Kind::Float},  {"floor", Kind::Int},
                {"ceil", Kind::Int},   {"round", Kind::Int},   {"set", Kind::Set},    {"count", Kind::Int},
                {"vec2", Kind::Vec2},  {"vec3", Kind::Vec3}};
    }
    std::vector<BuiltInFunction> all;
    for (const yarn::StandardFunction& function : yarn::standard_functions) {
        const Kind other = function.result == yarn::TypeId::Bool ? Kind::Bool : Kind::String;
        all.push_back({function.name, function.result == yarn::TypeId::Number ? Kind::Float : other});
    }
    return all;
}

std::optional<Callable> find_command(const Surroundings& around, std::string_view name) {
    const CommandId* id = around.names.commands.find(name);
    if (id != nullptr && !(around.is_yarn() && around.bundle.commands[*id].built_in)) {
        const Signature& signature = around.bundle.commands[*id];
        Callable callable = from_signature(around, {Symbol::Is::Command, raw(*id)}, signature);
        callable.plays = signature.built_in && signature.name == "Play";
        return callable;
    }
    if (!around.is_yarn() && around.section != Section::Test) {
        return std::nullopt;
    }
    std::optional<Callable> defined = from_game(around, name, false);
    return defined || name != "wait" ? defined : from_language(around, name, Kind::Unknown);
}

std::optional<Callable> find_function(const Surroundings& around, std::string_view name) {
    const FunctionId* id = around.names.functions.find(name);
    const Span declared = id != nullptr ? around.story.declared_at(Symbol::Is::Function, raw(*id)) : Span();
    const auto from_story = [&] {
        return from_signature(around, {Symbol::Is::Function, raw(*id)}, around.bundle.functions[*id]);
    };
    if (declared.exists() && around.compilation.project.sources[declared.file].language == Language::Dialogue) {
        return from_story();
    }
    if (const VariableId* let = around.is_yarn() ? nullptr : around.names.variables.find(name);
        let != nullptr && !around.bundle.variables[*let].parameters.empty()) {
        const Variable& variable = around.bundle.variables[*let];
        Callable callable = from_parameters(around, {Symbol::Is::Variable, raw(*let)}, variable.parameters);
        callable.result = variable.type;
        return callable;
    }
    const std::vector<BuiltInFunction> built_in = built_in_functions(around);
    if (const auto found = std::ranges::find(built_in, name, &BuiltInFunction::name); found != built_in.end()) {
        return from_language(around, name, found->result);
    }
    if (!around.can_see({})) {
        return std::nullopt;
    }
    std::optional<Callable> defined = from_game(around, name, true);
    return defined || id == nullptr ? defined : from_story();
}

Callable callable_node(const Surroundings& around, NodeId node) {
    return from_parameters(around, {Symbol::Is::Node, raw(node)}, around.bundle.nodes[node].parameters);
}

} // namespace plotc::ide::typing
