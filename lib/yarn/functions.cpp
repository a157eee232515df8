// Calls. A function is the project's own if it declares one, else a standard one, else the game's with a type inferred.
#include "base/unicode.hpp"
#include "yarn/standard_functions.hpp"
#include "yarn/typer.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

bool is_flexible(const Definition& definition) {
    return std::ranges::any_of(definition.parameters,
                               [](const DefinedParameter& one) { return one.takes_rest || one.default_value; });
}

bool takes_count(const Definition& definition, std::size_t count) {
    const std::vector<DefinedParameter>& all = definition.parameters;
    const auto is_needed = [](const DefinedParameter& one) { return !one.takes_rest && !one.default_value; };
    return count >= static_cast<std::size_t>(std::ranges::count_if(all, is_needed)) &&
           (count <= all.size() || (!all.empty() && all.back().takes_rest));
}

} // namespace

void Typer::declare_functions() {
    for (const FunctionId id : program_.bundle.functions.ids()) {
        const Signature& signature = program_.bundle.functions[id];
        FunctionUse use{{},
                        program_.from_bundle(signature.result),
                        true,
                        program_.story.declared_at(Symbol::Is::Function, raw(id))};
        for (const Parameter& parameter : signature.parameters) {
            use.parameters.push_back(program_.from_bundle(parameter.type));
        }
        program_.functions.add(std::move(use));
    }
    for (const Definition& definition : program_.definitions.functions) {
        defined_functions_.add(definition.name, &definition);
    }
}

FunctionId Typer::add_function(std::string_view name, const Definition* definition, std::size_t count) {
    FunctionUse use{{}, types_.add_unknown(), definition != nullptr};
    Signature signature{normal_name(name)};
    for (std::size_t i = 0; i < count; ++i) {
        const DefinedParameter* defined =
            definition == nullptr ? nullptr : &definition->parameters[std::min(i, definition->parameters.size() - 1)];
        use.parameters.push_back(defined == nullptr ? types_.add_unknown() : program_.from_bundle({defined->kind}));
        signature.parameters.push_back({defined == nullptr ? fmt::format("value{}", i + 1) : defined->name});
    }
    if (definition != nullptr) {
        use.first_call = definition->span;
        use.flexible = is_flexible(*definition) ? definition : nullptr;
        use.result = definition->result == Kind::Unknown ? use.result : program_.from_bundle({definition->result});
    }
    program_.analysis.add_declaration(Symbol::Is::Function, {}, definition != nullptr ? definition->span : Span());
    program_.functions.add(std::move(use));
    return program_.bundle.functions.add(std::move(signature));
}

/// None for a standard function.
FunctionId Typer::function_for(std::string_view name, Slice where, std::size_t count) {
    const FunctionId* known = names_.functions.find(name);
    if (known != nullptr && program_.functions[*known].flexible == nullptr) {
        return *known;
    }
    // Yarn Spinner's tools list the standard functions among the game's.
    if (std::ranges::find(standard_functions, name, &StandardFunction::name) != standard_functions.end()) {
        return none<FunctionId>;
    }
    const Definition* const* listed = defined_functions_.find(name);
    const Definition* definition = listed != nullptr ? *listed : nullptr;
    count = definition == nullptr || takes_count(*definition, count) ? count : definition->parameters.size();
    // The calls of a function of the game's C# are held to that, and so need not agree with each other on a count.
    const std::vector<Definition>& in_game = program_.host.defined.functions;
    const auto defined = definition == nullptr ? std::ranges::find(in_game, name, &Definition::name) : in_game.end();
    const Definition* key = defined != in_game.end() ? &*defined : definition;
    if (const auto made = by_count_.find({key, count}); key != nullptr && made != by_count_.end()) {
        return made->second;
    }
    const FunctionId id = by_count_[{key, count}] = add_function(name, definition, count);
    if (defined != in_game.end()) {
        program_.functions[id].flexible = key;
    }
    if (names_.functions.add(name, id) != nullptr) {
        program_.bundle.functions[id].name += fmt::format("/{}", count);
    }
    if (definition == nullptr) {
        program_.functions[id].first_call = unit_->span(where);
    }
    return id;
}

/// The game sees an enum's text, whichever enum it is of. Numbers say nothing by themselves, so two enums of numbers
/// in one place are taken for a mistake, as Yarn Spinner takes them when it must infer the function.
void Typer::pass_to_inferred(const Passed& passed) {
    const auto& [unit, argument, id, position] = passed;
    const FunctionUse& function = program_.functions[id];
    const std::string_view name = program_.bundle.functions[id].name;
    unit_ = unit;
    meaning(argument).passing = Passing::Raw;
    const TypeId given = types_.find(argument.type);
    const TypeId wanted = types_.find(function.parameters[position]);
    if (program_.raw_type(given) == program_.raw_type(wanted) &&
        !(program_.enum_of(given) && program_.enum_of(wanted))) {
        return;
    }
    const bool is_text = program_.raw_type(given) == TypeId::String;
    if (!types_.unify(is_text ? TypeId::String : given, wanted) &&
        !(is_text && program_.raw_type(wanted) == TypeId::String)) {
        program_
            .report(Rule::TypeMismatch, unit_->span(argument.slice),
                    fmt::format("`{}` is given {} here, but {} elsewhere", name, program_.describe(given),
                                program_.describe(wanted)))
            .with_note(function.first_call, "its first call is here")
            .with_help("give it one type everywhere; if it really takes both, declare it in a .ysls.json or .dlg file");
    }
}

void Typer::ask_for_content(const Typed& title) {
    const auto ask = [&](NodeId id) {
        NodeFacts& node = program_[id];
        if (!node.members.empty() && node.has_content == none<VariableId>) {
            node.has_content = program_.add_variable(content_test_name(program_.bundle.nodes[id].name), Storage::Let,
                                                     program_.story.declared_at(id));
            program_.variables[node.has_content].type = TypeId::Bool;
        }
    };
    if (term_of(title).is == Term::Is::String) {
        if (const NodeId* node = program_.titles().find(unquote(unit_->view(title.slice)))) {
            ask(*node);
        }
    } else if (!std::exchange(asks_all_for_content_, true)) {
        for (const NodeId node : program_.node_ids()) {
            ask(node);
        }
    }
}

TypeId Typer::call(std::uint32_t term, std::span<const Typed> arguments) {
    const Slice slice = unit_->script.terms[term].slice;
    const std::string_view name = called_name(unit_->view(slice));
    const FunctionId id = function_for(name, unit_->file.slice_of(name), arguments.size());
    const auto standard = std::ranges::find(standard_functions, name, &StandardFunction::name);
    const FunctionUse function =
        id != none<FunctionId>
            ? program_.functions[id]
            : FunctionUse{{standard->parameters.data(), standard->parameters.data() + arity(standard->op)},
                          standard->result,
                          true};
    Meaning& found = unit_->meanings[term];
    found.is_standard = id == none<FunctionId>;
    found.target = found.is_standard ? static_cast<std::uint32_t>(standard - standard_functions.begin()) : raw(id);
    if (!found.is_standard) {
        program_.analysis.refer(Symbol::Is::Function, id, unit_->span(unit_->file.slice_of(name)));
    }
    if (program_.analysis.functions.contains(id)) {
        const Signature& signature = program_.bundle.functions[id];
        const auto foreign = std::ranges::find(function.parameters, TypeId::Mistake);
        check_shared_type(
            foreign == function.parameters.end()
                ? signature.result
                : signature.parameters[static_cast<std::size_t>(foreign - function.parameters.begin())].type,
            slice);
    }
    if (arguments.size() != function.parameters.size()) {
        program_
            .report(Rule::ArgumentCount, unit_->span(slice),
                    fmt::format("`{}` {} {}, but has {} here", name, function.is_declared ? "takes" : "is first given",
                                count_of(function.parameters.size(), "value"), arguments.size()))
            .with_note(function.first_call, function.is_declared ? "it is declared here" : "its first call is here")
            .with_help(function.is_declared ? "add or remove values, with commas between them"
                                            : "if it takes any number of values, declare it in a .ysls.json file");
        return TypeId::Mistake;
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!function.is_declared) {
            if (const Passed passed{unit_, arguments[i], id, i}; types_.is_known(arguments[i].type)) {
                pass_to_inferred(passed);
            } else {
                passed_unknowns_.push_back(passed);
            }
            continue;
        }
        require_raw(arguments[i], function.parameters[i], fmt::format("`{}`", name));
        if (!found.is_standard && program_.bundle.functions[id].parameters[i].type.kind == Kind::Int) {
            meaning(arguments[i]).passing = Passing::Whole;
        }
    }
    if (found.is_standard && standard->op == YarnOp::HasContent) {
        ask_for_content(arguments.front());
    }
    return function.result;
}

} // namespace plotc::yarn
