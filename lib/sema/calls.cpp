// Calls in expressions: the game's functions, and the built-in ones.
#include "base/unicode.hpp"
#include "sema/compiler.hpp"
#include "sema/links.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

const NameMap<Op>& built_in_functions() {
    static const NameMap<Op> functions = [] {
        NameMap<Op> map;
        for (const auto& [name, op] : {std::pair("visits", Op::Visits),
                                       {"seen", Op::Seen},
                                       {"random", Op::Random},
                                       {"min", Op::Min},
                                       {"max", Op::Max},
                                       {"clamp", Op::Clamp},
                                       {"abs", Op::Abs},
                                       {"floor", Op::Floor},
                                       {"ceil", Op::Ceil},
                                       {"round", Op::Round},
                                       {"set", Op::Set},
                                       {"count", Op::Count},
                                       {"vec2", Op::Vec2},
                                       {"vec3", Op::Vec3}}) {
            map.add(name, op);
        }
        return map;
    }();
    return functions;
}

void report_unknown_function(const Scope& scope, Slice where) {
    const std::string_view name = scope.view(where);
    if (scope.names.excuses(name)) {
        return;
    }
    Diagnostic& diagnostic = scope.report(Rule::UnknownName, where, fmt::format("no function is named `{}`", name));
    if (scope.is_value(name)) {
        diagnostic.with_help(fmt::format("`{}` is a variable; leave out the brackets", name));
        scope.out.suggested_names.emplace_back(name);
    } else if (const auto own = scope.names.functions.nearest(name)) {
        diagnostic.with_help(scope.suggest(own->name));
    } else if (const auto let = scope.names.variables.nearest(name);
               let && !scope.bundle.variables[let->value].parameters.empty()) {
        diagnostic.with_help(scope.suggest(let->name));
    } else if (const auto built_in = built_in_functions().nearest(name)) {
        diagnostic.with_help(did_you_mean(built_in->name));
    } else {
        diagnostic.with_help(fmt::format(
            "if the game provides it, declare it at the top of a .dlg file, as in `function {}(item: string): bool`",
            name));
    }
}

} // namespace

bool Compiler::check_count(std::string_view name, Slice slice, std::size_t given, std::size_t least, std::size_t most) {
    if (given < least || given > most) {
        scope_
            .report(Rule::ArgumentCount, slice,
                    fmt::format("`{}` takes {}{}, but has {}", name, least == most ? "" : fmt::format("{} to ", least),
                                count_of(most, "argument"), given))
            .with_help(given > most ? "remove what is too many; a decimal is written with a point, as in `1.5`"
                                    : "add what is missing, with commas between");
    }
    return given >= least && given <= most;
}

Operand Compiler::call(Slice slice, std::span<Operand> arguments) {
    const std::string_view name = trim(scope_.view(slice).substr(0, scope_.view(slice).find('(')));
    if (const FunctionId* function = scope_.names.functions.find(name)) {
        scope_.refer(Symbol::Is::Function, *function, scope_.file.slice_of(name));
        return call_game(*function, slice, arguments);
    }
    if (const VariableId* let = scope_.names.variables.find(name);
        let != nullptr && scope_.analysis.variables[*let].takes_arguments()) {
        scope_.refer(Symbol::Is::Variable, *let, scope_.file.slice_of(name));
        return apply(*let, slice, arguments);
    }
    if (const Op* op = built_in_functions().find(name); op == nullptr) {
        report_unknown_function(scope_, scope_.file.slice_of(name));
    } else if (*op == Op::Set) {
        return set_literal(slice, arguments);
    } else if (*op == Op::Visits || *op == Op::Seen) {
        if (check_count(name, slice, arguments.size(), 1, 1)) {
            return call_place(*op == Op::Visits, slice, arguments.front());
        }
    } else if (const std::size_t count = *op == Op::Random ? 2 : arity(*op);
               check_count(name, slice, arguments.size(), count, count)) {
        return operate(*op, arguments, slice);
    }
    for (const Operand& argument : arguments) {
        out_.suggested_names.emplace_back(argument.form == Operand::Form::Name ? scope_.view(argument.slice) : "");
    }
    return emit(combine(arguments, slice), {Op::Bool});
}

Operand Compiler::call_game(FunctionId id, Slice slice, std::span<Operand> arguments) {
    const Signature& function = scope_.bundle.functions[id];
    const SignatureFacts& facts = scope_.analysis.functions[id];
    Operand result = combine(arguments, slice);
    if (facts.is_broken() ||
        !check_count(function.name, slice, arguments.size(), facts.required(), function.parameters.size())) {
        return emit(std::move(result), {Op::Bool});
    }
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        const Parameter& parameter = function.parameters[i];
        if (i < arguments.size()) {
            convert(arguments[i], {parameter.type, parameter.name});
            if (parameter.type.kind == Kind::Actor) {
                note_use(arguments[i], Use::in_expression, ActorEffect::Uses);
            }
        } else {
            constant(facts.defaults[i].value.value_or(false), parameter.type, slice);
        }
    }
    result.type = function.result;
    result.needs = Needs::State;
    return emit(std::move(result), {Op::Call, raw(id)});
}

Operand Compiler::call_place(bool is_visits, Slice slice, Operand& argument) {
    Operand result = combine(std::span(&argument, 1), slice);
    result.needs = Needs::State;
    const bool is_quoted =
        argument.form == Operand::Form::StringLiteral && out_.code[argument.last_instruction].op == Op::String;
    if (argument.form != Operand::Form::Word && !is_quoted) {
        scope_.report(Rule::TypeMismatch, argument.slice, is_visits ? "`visits` takes a link" : "`seen` takes an id")
            .with_help(is_visits ? "write a node's name, as in `visits(cellar)`"
                                 : "tag a line `#id:greeting`, and write `seen(greeting)`");
        return result;
    }
    const Slice where = is_quoted ? Slice{argument.slice.begin + 1, argument.slice.end - 1} : argument.slice;
    result.type = {is_visits ? Kind::Int : Kind::Bool};
    if (!is_visits) {
        out_.code[argument.last_instruction] = {Op::Seen};
        out_.seen.push_back(
            {following(out_.first_code, static_cast<std::uint32_t>(argument.last_instruction)), scope_.span(where)});
        return result;
    }
    const VariableId* param = scope_.find_variable(scope_.view(where));
    if (const auto given = scope_.find_parameter(scope_.view(where));
        given && scope_.bundle.parameters[*given].type.kind == Kind::Link) {
        fill_parameter(argument, *given);
    } else if (param != nullptr && scope_.bundle.variables[*param].type.kind == Kind::Link) {
        fill_variable(argument, *param, none<InstanceId>);
    } else if (const auto link = resolve_link(scope_.analysis, scope_.view(where),
                                              {scope_.span(where), scope_.graph, other_graph_, false}, out_)) {
        fill_constant(argument, *link, {Kind::Link});
    }
    return emit(std::move(result), {Op::Visits});
}

} // namespace plotc
