// What a name means in an expression or an argument, given what is wanted there.
#include "base/unicode.hpp"
#include "sema/animators.hpp"
#include "sema/compiler.hpp"
#include "sema/links.hpp"
#include "syntax/typos.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::string help_for_unknown_variable(const Scope& scope, std::string_view name, const Type& hint) {
    const std::u32string folded = fold_case(name);
    if (folded == U"true" || folded == U"false") {
        return did_you_mean(folded == U"true" ? "true" : "false");
    }
    if (scope.names.functions.find(name) != nullptr) {
        scope.out.suggested_names.emplace_back(name);
        return fmt::format("it is a function; write `{}(...)`", name);
    }
    std::vector<std::string> parameters;
    for (const ParameterId id : scope.parameters) {
        parameters.push_back(scope.bundle.parameters[id].name);
    }
    if (const std::optional<std::string> nearest = nearest_name(name, parameters)) {
        return did_you_mean(*nearest);
    }
    const auto own =
        scope.graph == none<GraphId> ? std::nullopt : scope.names.graphs[scope.graph].variables.nearest(name);
    if (const auto nearest = own ? own : scope.names.variables.nearest(name)) {
        return scope.suggest(nearest->name);
    }
    // These searches are only for advice, so they stop early in a very large project.
    constexpr std::uint32_t most_searched = 512;
    for (std::uint32_t i = 0; i < std::min<std::size_t>(scope.bundle.enums.size(), most_searched); ++i) {
        if (scope.names.cases[EnumId{i}].contains(name)) {
            scope.out.suggested_names.push_back(scope.bundle.enums[EnumId{i}].name);
            return fmt::format("write `{}.{}`: nothing here tells which enum is meant",
                               scope.bundle.enums[EnumId{i}].name, name);
        }
    }
    for (std::uint32_t i = 0; i < std::min<std::size_t>(scope.bundle.graphs.size(), most_searched); ++i) {
        if (scope.names.graphs[GraphId{i}].variables.find(name) != nullptr) {
            scope.out.suggested_names.emplace_back(name);
            return fmt::format("it belongs to `{0}`; other files read it as `{0}.{1}`",
                               scope.bundle.name_of(GraphId{i}), name);
        }
    }
    if (hint.kind == Kind::String || hint.kind == Kind::Text) {
        return fmt::format("if it is text, put it in quotes: `\"{}\"`", name);
    }
    return fmt::format("declare it at the top of any .dlg file, as in `var {} = {}`", name,
                       hint.kind == Kind::Bool ? "false" : "0");
}

bool is_actor_name(std::string_view name) {
    const auto is_part = [](char32_t c) { return is_speaker_part(c) || is_gap(c); };
    return is_name_part(first_point(name).value) && take_while(name, is_part) == name &&
           !read_number(name, Kind::Float).value;
}

} // namespace

void Compiler::fill_in(Operand& operand, Instruction instruction, const Type& type) {
    out_.code[operand.last_instruction] = instruction;
    operand.type = type;
}

void Compiler::fill_constant(Operand& operand, Value value, const Type& type) {
    fill_in(operand, out_.instruction_for(value), type);
    operand.constant = std::move(value);
}

void Compiler::fill_variable(Operand& operand, VariableId id, InstanceId instance) {
    const Variable& variable = scope_.bundle.variables[id];
    const VariableFacts& facts = scope_.analysis.variables[id];
    scope_.refer(Symbol::Is::Variable, id, split_at_dot(scope_.file, operand.slice).name);
    if (!variable.parameters.empty()) {
        scope_
            .report(Rule::ArgumentCount, operand.slice,
                    fmt::format("`{}` has parameters, so brackets must follow it", variable.name))
            .with_help(usage_of(scope_.bundle, variable.name, variable.parameters));
        return;
    }
    fill_in(operand, {Op::Get, raw(id), raw(instance)}, variable.type);
    operand.needs = facts.needs;
    operand.constant = facts.constant;
    operand.param = variable.storage == Storage::Param && instance == none<InstanceId> ? id : none<VariableId>;
}

Operand Compiler::variable(VariableId id, Slice slice) {
    Operand operand = failure(slice);
    fill_variable(operand, id, none<InstanceId>);
    return operand;
}

void Compiler::report_unknown_variable(Slice where, const Type& hint) {
    const std::string_view name = scope_.view(where);
    if (!scope_.names.excuses(name)) {
        scope_.report(Rule::UnknownName, where, fmt::format("no variable is named `{}`", name))
            .with_help(help_for_unknown_variable(scope_, name, hint));
    }
}

void Compiler::settle(Operand& operand, const Type& hint) {
    if (operand.form == Operand::Form::OpenSet) {
        settle_set(operand, hint);
    } else if (operand.form == Operand::Form::Place) {
        operand.form = Operand::Form::Settled;
        hint.kind == Kind::Link ? fill_named(operand, scope_.view(operand.slice), hint) : fill_member(operand);
    } else if (operand.form == Operand::Form::Name || operand.form == Operand::Form::Word) {
        settle_name(operand, hint.kind == Kind::Set ? Type{Kind::Enum, hint.which} : hint);
    }
}

void Compiler::settle_name(Operand& operand, const Type& hint) {
    const std::string_view name = scope_.view(operand.slice);
    const bool is_word = std::exchange(operand.form, Operand::Form::Settled) == Operand::Form::Word;
    const VariableId* variable = scope_.find_variable(name);
    const bool is_case = hint.kind == Kind::Enum && scope_.names.cases[EnumId{hint.which}].contains(name);
    const auto wins_over_case = [&](const Type& type) {
        return !is_case || type.same_as(hint) || type.same_as({Kind::Set, hint.which});
    };
    const std::optional<ParameterId> parameter = scope_.find_parameter(name);
    if (parameter && wins_over_case(scope_.bundle.parameters[*parameter].type) && !is_named_kind(hint.kind)) {
        fill_parameter(operand, *parameter);
    } else if (variable != nullptr && wins_over_case(scope_.bundle.variables[*variable].type) &&
               !is_named_kind(hint.kind)) {
        fill_variable(operand, *variable, none<InstanceId>);
    } else if ((name == "true" || name == "false") && !is_case) {
        fill_constant(operand, name == "true", {Kind::Bool});
    } else if (hint.kind == Kind::Enum || is_named_kind(hint.kind)) {
        fill_named(operand, name, hint);
    } else if (const Number number = read_number(name, Kind::Unknown); number.value) {
        fill_constant(operand, *number.value, {std::holds_alternative<float>(*number.value) ? Kind::Float : Kind::Int});
    } else if (is_word && take_while(name, is_name_part) != name) {
        Diagnostic& diagnostic =
            scope_.report(Rule::Syntax, operand.slice, fmt::format("`{}` cannot be read as a value", name));
        if (!explain_typo(scope_.file, operand.slice, diagnostic)) {
            diagnostic.with_help("write a number, a name or a whole expression; text goes in quotes");
        }
    } else {
        report_unknown_variable(operand.slice, hint);
    }
}

Operand Compiler::named(std::string_view name, Slice slice, const Type& type) {
    Operand operand = failure(slice);
    fill_named(operand, name, type);
    return operand;
}

void Compiler::fill_named(Operand& operand, std::string_view name, const Type& type) {
    operand.constant.reset();
    const bool has_params = scope_.graph != none<GraphId> && is_named_kind(type.kind);
    const VariableId* param = has_params ? scope_.names.graphs[scope_.graph].variables.find(name) : nullptr;
    const std::optional<ParameterId> given = is_named_kind(type.kind) ? scope_.find_parameter(name) : std::nullopt;
    if (given && (scope_.bundle.parameters[*given].type.same_as(type) ||
                  scope_.bundle.parameters[*given].type.kind == Kind::Unknown)) {
        fill_parameter(operand, *given);
    } else if (param != nullptr && scope_.bundle.variables[*param].type.same_as(type) &&
               (type.kind != Kind::Link || scope_.names.graphs[scope_.graph].nodes.find(name) == nullptr)) {
        fill_variable(operand, *param, none<InstanceId>);
    } else if (param != nullptr && scope_.bundle.variables[*param].type.kind == Kind::Unknown) {
        scope_.refer(Symbol::Is::Variable, *param, without_quotes(scope_.file, operand.slice));
    } else if (type.kind == Kind::Enum) {
        fill_case(operand, name, EnumId{type.which});
    } else if (type.kind == Kind::Actor) {
        fill_actor(operand, name);
    } else if (type.kind == Kind::Asset) {
        fill_asset(operand, name, type);
    } else if (type.kind == Kind::State) {
        if (const auto row = resolve_animator_state(scope_, AnimatorId{type.which}, name, operand.slice)) {
            fill_constant(operand, scope_.bundle.animators[AnimatorId{type.which}].states[*row].hash, type);
        }
    } else if (const auto link = resolve_link(scope_.analysis, name,
                                              {scope_.span(operand.slice), scope_.graph, other_graph_}, out_)) {
        fill_constant(operand, *link, type);
    }
}

void Compiler::fill_case(Operand& operand, std::string_view name, EnumId type) {
    const NameSet& cases = scope_.names.cases[type];
    const std::string& type_name = scope_.bundle.enums[type].name;
    if (const std::size_t dot = name.find('.');
        dot != std::string_view::npos && normal_name(name.substr(0, dot)) == type_name) {
        scope_.refer(Symbol::Is::Enum, type, split_at_dot(scope_.file, operand.slice).owner);
        name.remove_prefix(dot + 1);
    }
    if (const auto index = cases.find(name)) {
        scope_.refer(Symbol::Is::Case, scope_.analysis.story.first_cases[type] + *index,
                     split_at_dot(scope_.file, operand.slice).name);
        fill_constant(operand, EnumValue{type, *index}, {Kind::Enum, raw(type)});
    } else if (scope_.is_value(name)) {
        out_.suggested_names.emplace_back(name);
        scope_
            .report(Rule::TypeMismatch, operand.slice,
                    fmt::format("`{}` is a variable, and not a case of `{}`", name, type_name))
            .with_help(fmt::format("to use its value in a command, write `{{{}}}`", name));
    } else if (!scope_.names.excuses(name)) {
        const auto nearest = cases.nearest(name);
        const auto variable = scope_.names.variables.nearest(name);
        scope_
            .report(is_name_start(first_point(name).value) ? Rule::UnknownName : Rule::TypeMismatch, operand.slice,
                    fmt::format("`{}` has no case `{}`", type_name, name))
            .with_help(nearest
                           ? did_you_mean(cases[*nearest])
                           : (variable ? scope_.suggest(variable->name) : "its cases are " + list_names(cases.all())));
    }
}

void Compiler::fill_actor(Operand& operand, std::string_view name) {
    const Number number = read_number(name, Kind::Int);
    if (number.value && as<std::int32_t>(*number.value) >= -1) {
        fill_constant(operand, *number.value, {Kind::Actor});
    } else if (!number.value && !number.too_large && is_actor_name(name)) {
        if (const auto declared = scope_.names.actors.find(name)) {
            scope_.refer(Symbol::Is::Actor, *declared, without_quotes(scope_.file, operand.slice));
        }
        fill_constant(operand, normal_name(name), {Kind::Actor});
    } else {
        Diagnostic& diagnostic =
            scope_.report(number.value || number.too_large ? Rule::UnknownActor : Rule::TypeMismatch, operand.slice,
                          fmt::format("`{}` is not an actor", name));
        if (!explain_typo(scope_.file, operand.slice, diagnostic)) {
            diagnostic.with_help(
                "write an actor's name, its number in the order of creation from 0, or -1 for the main character");
        }
    }
}

void Compiler::fill_asset(Operand& operand, std::string_view name, const Type& type) {
    const NameSet& stems = scope_.names.assets[type.which];
    const std::string& type_name = scope_.bundle.asset_types[type.which];
    if (const auto index = stems.find(name)) {
        fill_constant(operand, stems[*index], type);
    } else if (!scope_.names.excuses(type_name)) {
        const auto without_extension = stems.find(name.substr(0, name.rfind('.')));
        const auto nearest = without_extension ? without_extension : stems.nearest(name);
        scope_.report(Rule::MissingAsset, operand.slice, fmt::format("no `{}` file is named `{}`", type_name, name))
            .with_note(nearest ? Span() : scope_.analysis.story.declared_at(Symbol::Is::Assets, type.which),
                       fmt::format("this pattern matches {}", count_of(stems.size(), "file")))
            .with_help(nearest ? did_you_mean(stems[*nearest])
                               : "add the file, or mend the pattern, which is relative to the file that declares it");
    }
}

Operand Compiler::member(Slice slice) {
    Operand operand = failure(slice);
    const DottedName parts = split_at_dot(scope_.file, slice);
    const InstanceId* instance = scope_.names.instances.find(scope_.view(parts.owner));
    const GraphId graph = instance != nullptr ? scope_.bundle.instances[*instance].graph : none<GraphId>;
    if (graph != none<GraphId> && scope_.names.graphs[graph].nodes.find(scope_.view(parts.name)) != nullptr &&
        scope_.names.graphs[graph].variables.find(scope_.view(parts.name)) == nullptr) {
        operand.form = Operand::Form::Place;
    } else {
        fill_member(operand);
    }
    return operand;
}

void Compiler::fill_member(Operand& operand) {
    const Slice slice = operand.slice;
    const std::string_view whole = scope_.view(slice);
    const std::string_view owner = whole.substr(0, whole.find('.'));
    const std::string_view name = whole.substr(owner.size() + 1);
    const Type* type = scope_.names.types.find(owner);
    const InstanceId* instance = scope_.names.instances.find(owner);
    const GraphId graph = instance != nullptr ? scope_.bundle.instances[*instance].graph : none<GraphId>;
    const VariableId* variable = graph != none<GraphId> ? scope_.names.graphs[graph].variables.find(name) : nullptr;
    if (variable != nullptr) {
        scope_.refer(Symbol::Is::Instance, *instance, scope_.file.slice_of(owner));
        fill_variable(operand, *variable, raw(*instance) == raw(graph) ? none<InstanceId> : *instance);
        const Declaration& syntax = *scope_.analysis.variables[*variable].declared.syntax;
        if (raw(*instance) == raw(graph) && graph != scope_.graph && syntax.value_text.empty() && !syntax.broken) {
            scope_.report(Rule::OverrideMissing, slice, fmt::format("`{}` has no value in `{}` itself", name, owner))
                .with_help("read it from one of the instances, or give the param a default");
            operand.type = {};
        }
    } else if (type != nullptr && type->kind == Kind::Enum) {
        scope_.refer(Symbol::Is::Enum, type->which, scope_.file.slice_of(owner));
        fill_case(operand, name, EnumId{type->which});
    } else if (graph != none<GraphId> && !scope_.names.excuses(name)) {
        const auto nearest = scope_.names.graphs[graph].variables.nearest(name);
        scope_.report(Rule::UnknownName, slice, fmt::format("`{}` has no local or param named `{}`", owner, name))
            .with_help(
                nearest ? scope_.suggest(nearest->name)
                        : fmt::format("declare it in that file with `local`; a `var` needs no `{}.` before it", owner));
    } else if (instance == nullptr && !scope_.names.excuses(owner)) {
        Diagnostic& diagnostic = scope_.report(Rule::UnknownName, scope_.file.slice_of(owner),
                                               fmt::format("no enum, graph or instance is named `{}`", owner));
        if (const auto near_type = scope_.names.types.nearest(owner)) {
            diagnostic.with_help(scope_.suggest(near_type->name));
        } else if (const auto near_instance = scope_.names.instances.nearest(owner)) {
            diagnostic.with_help(scope_.suggest(near_instance->name));
        } else {
            diagnostic.with_help(
                owner.find('-') != std::string_view::npos
                    ? "if the `-` is a minus, put spaces around it"
                    : "a dot follows an enum, as in `Mood.Calm`, or an instance, as in `chest.opened`");
        }
    }
}

} // namespace plotc
