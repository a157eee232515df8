// The order in which types are inferred, and what is done about those that no use decides.
#include "base/unicode.hpp"
#include "yarn/typer.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc::yarn {

void Typer::type_declaration(const Statement& statement, TypeId variable) {
    const std::string_view written = unit_->view(statement.text);
    const std::u32string folded = fold_case(written);
    if (const Type* named = written.empty() ? nullptr : names_.types.find(written)) {
        program_.analysis.refer(named->kind == Kind::Enum ? Symbol::Is::Enum : Symbol::Is::Assets, named->which,
                                unit_->span(statement.text));
        types_.unify(variable, program_.from_bundle(*named));
    } else if (folded == U"number" || folded == U"string" || folded == U"bool") {
        types_.unify(variable,
                     folded == U"bool" ? TypeId::Bool : (folded == U"number" ? TypeId::Number : TypeId::String));
    } else if (!written.empty() && !names_.excuses(written)) {
        program_.report(Rule::UnknownName, unit_->span(statement.text), fmt::format("no type is named `{}`", written))
            .with_help("write `number`, `string`, `bool` or an enum's name, or leave the `as` out");
    }
    require(expression(statement.terms), variable, fmt::format("`{}`", unit_->view(statement.name)));
}

void Typer::type_assignment(const Statement& statement) {
    const VariableId id = variable(statement.name, NameRole::Writes);
    const Typed value = expression(statement.terms);
    const TypeId type = program_.variables[id].type;
    const Span declared = program_.story.declared_at(Symbol::Is::Variable, raw(id));
    const std::string_view name = unit_->view(statement.name);
    const std::size_t reported = program_.analysis.diagnostics.size();
    ++program_.variables[id].writes;
    if (const Storage storage = program_.bundle.variables[id].storage; storage != Storage::Var) {
        program_.report(Rule::ReadOnly, unit_->span(statement.name), fmt::format("`{}` cannot be set", name))
            .with_help(storage == Storage::Let
                           ? "it is declared with a formula, which is worked out at each use; declare a plain value"
                           : "the game owns it; ask the game with a command, or declare it with `var`");
    } else if (!types_.unify(value.type, type)) {
        require(value, type, fmt::format("`{}`", name));
    } else if (statement.assigns == Sign::Add) {
        add({type, statement.name, value.term}, value);
    } else if (statement.assigns != Sign::None) {
        require(value, TypeId::Number, "this operator");
    }
    if (program_.analysis.diagnostics.size() > reported) {
        program_.analysis.diagnostics.back().with_note(
            declared,
            fmt::format("`{}` is {} here", name, program_.variables[id].is_declared ? "declared" : "first used"));
    }
}

void Typer::type_statement(const Statement& statement) {
    using Is = Statement::Is;
    if (!statement.condition.empty()) {
        require(expression(statement.condition), TypeId::Bool, "a condition");
    }
    if (statement.terms.empty() || statement.is == Is::Declare || statement.is == Is::Case) {
        return;
    }
    if (statement.is == Is::Set) {
        type_assignment(statement);
    } else if (statement.is == Is::Jump || statement.is == Is::Detour) {
        require_raw(expression({statement.terms.begin, statement.terms.end - 1}), TypeId::String,
                    statement.is == Is::Jump ? "`jump`" : "`detour`");
    } else {
        take(statement.terms);
    }
}

void Typer::settle_case(const Pending& pending) {
    unit_ = pending.unit;
    const Typed& value = pending.value;
    const std::string_view name = unit_->view(value.slice).substr(1);
    std::vector<std::string> owners;
    for (const EnumId id : types_.is_known(value.type) ? IdRange<EnumId>() : program_.raw_values.ids()) {
        if (names_.cases[id].contains(name)) {
            owners.push_back(program_.bundle.enums[id].name);
        }
    }
    const TypeId type = types_.find(value.type);
    if (const std::optional<EnumId> id = program_.enum_of(type)) {
        if (!find_case(meaning(value), *id, value.slice)) {
            meaning(value).type = TypeId::Mistake;
        }
        return;
    }
    meaning(value).type = TypeId::Mistake;
    if (type != TypeId::Mistake && types_.is_known(type)) {
        mismatch(value, fmt::format("this is a case of an enum, but {} is needed", program_.describe(type)))
            .with_help("for its number or text, write `number(Enum.Case)` or `string(Enum.Case)`");
    } else if (type != TypeId::Mistake && !names_.excuses(name)) {
        program_
            .report(Rule::UnknownName, unit_->span(value.slice),
                    owners.empty() ? fmt::format("no enum has a case `{}`", name)
                                   : fmt::format("`.{}` is ambiguous: {} each have one", name, list_names(owners)))
            .with_help(owners.empty() ? "check its spelling, or add it to its enum"
                                      : fmt::format("say which, as in `{}.{}`", owners.front(), name));
    }
    types_.unify(type, TypeId::Mistake);
}

/// What a game's function takes or gives may be anything, as long as the story only shows it or passes it on. A smart
/// variable has no type only if it reads such a value, or is in a cycle, which has its own report. Any other variable
/// needs a type.
void Typer::settle_variables() {
    std::map<TypeId, FunctionId> from_game;
    std::set<TypeId> to_game;
    for (const FunctionId id : program_.functions.ids()) {
        const FunctionUse& function = program_.functions[id];
        from_game.emplace(types_.find(function.result), id);
        for (const TypeId parameter : function.parameters) {
            to_game.insert(types_.find(parameter));
        }
    }
    std::map<std::u32string, VariableId> typed;
    for (const VariableId id : program_.variables.ids()) {
        if (types_.is_known(program_.variables[id].type)) {
            typed.emplace(fold_case(program_.bundle.variables[id].name), id);
        }
    }
    for (const VariableId id : program_.variables.ids()) {
        const VariableUse& use = program_.variables[id];
        const std::string& name = program_.bundle.variables[id].name;
        if (use.is_declared || types_.is_known(use.type) || to_game.contains(types_.find(use.type)) ||
            (from_game.contains(types_.find(use.type)) && use.writes > 0 && use.reads > 0)) {
            continue;
        }
        const auto giver = from_game.find(types_.find(use.type));
        const Definition* defined = giver != from_game.end() ? program_.functions[giver->second].flexible : nullptr;
        if (defined != nullptr && defined->result != Kind::Unknown) {
            types_.unify(use.type, program_.from_bundle({defined->result}));
            continue;
        }
        types_.unify(use.type, TypeId::Mistake);
        if (names_.excuses(name)) {
            continue;
        }
        std::string help = fmt::format("check its spelling, or declare it, as in `<<declare ${} = \"\">>`", name);
        if (const auto twin = typed.find(fold_case(name)); twin != typed.end()) {
            help = did_you_mean("$" + program_.bundle.variables[twin->second].name);
        } else if (giver != from_game.end()) {
            help = fmt::format(
                "its value comes from the game's `{0}`; declare that in a .ysls.json, or in a .dlg beside the "
                "scripts, as in `function {0}({1}): float`",
                program_.story.name_of({Symbol::Is::Function, raw(giver->second)}),
                program_.functions[giver->second].parameters.empty() ? "" : "...");
        }
        program_
            .report(Rule::UnknownName, program_.story.declared_at(Symbol::Is::Variable, raw(id)),
                    fmt::format("nothing tells whether `${}` is a number, text, or true or false", name))
            .with_help(std::move(help));
    }
}

void Typer::settle() {
    for (const Pending& pending : cases_) {
        const std::string_view name = pending.unit->view(pending.value.slice).substr(1);
        const auto has_it = [&](const NameSet& cases) { return cases.contains(name); };
        const std::vector<NameSet>& all = names_.cases.rows();
        if (!types_.is_known(pending.value.type) && std::ranges::count_if(all, has_it) == 1) {
            const auto owner = static_cast<std::size_t>(std::ranges::find_if(all, has_it) - all.begin());
            types_.unify(pending.value.type, type_of(make_id<EnumId>(owner)));
        }
    }
    for (const Passed& passed : passed_unknowns_) {
        pass_to_inferred(passed);
    }
    for (const Pending& pending : cases_) {
        settle_case(pending);
    }
    for (const Pending& pending : raws_) {
        unit_ = pending.unit;
        if (program_.raw_type(types_.find(pending.value.type)) != pending.other) {
            require(pending.value, pending.other, pending.holder);
        }
    }
    settle_variables();
    for (const Pending& sum : sums_) {
        if (const TypeId type = types_.find(sum.value.type);
            !types_.unify(type, TypeId::Number) && type != TypeId::String) {
            program_
                .report(Rule::TypeMismatch, sum.unit->span(sum.value.slice),
                        fmt::format("`+` takes numbers or text, but this is {}", program_.describe(type)))
                .with_help(type == TypeId::Bool ? "to combine tests, write `and` or `or`"
                                                : "convert it with `number(...)` or `string(...)`");
        }
    }
}

void Typer::publish() {
    for (Unit& unit : program_.units) {
        for (Meaning& found : unit.meanings) {
            found.type = types_.find(found.type);
        }
    }
    for (const VariableId id : IdRange<VariableId>{program_.first_variable, program_.variables.next_id()}) {
        VariableUse& use = program_.variables[id];
        use.type = types_.find(use.type);
        program_.bundle.variables[id].type = program_.to_bundle(use.type);
        if (use.writes == 0 && program_.bundle.variables[id].storage == Storage::Var) {
            program_.story.set_by_game.insert(id);
        }
    }
    for (const FunctionId id : program_.functions.ids()) {
        const FunctionUse& use = program_.functions[id];
        Signature& signature = program_.bundle.functions[id];
        if (program_.analysis.functions.contains(id)) {
            continue;
        }
        signature.result = program_.to_bundle(types_.find(use.result));
        for (std::size_t i = 0; i < use.parameters.size(); ++i) {
            const TypeId type = program_.raw_type(types_.find(use.parameters[i]));
            signature.parameters[i].type = type == TypeId::Mistake ? yarn_anything : program_.to_bundle(type);
        }
    }
}

void Typer::run() {
    declare_functions();
    for (VariableUse& use : program_.variables) {
        use.type = use.declaration != nullptr ? types_.add_unknown() : use.type;
    }
    for (Unit& unit : program_.units) {
        unit.meanings.resize(unit.script.terms.size());
    }
    // Plain values first, so that a formula is blamed rather than the declaration that it disagrees with.
    const IdRange<VariableId> declared{program_.first_variable, program_.variables.next_id()};
    for (const Storage storage : {Storage::Var, Storage::Let}) {
        for (const VariableId id : declared) {
            if (const VariableUse use = program_.variables[id]; program_.bundle.variables[id].storage == storage) {
                unit_ = &program_.units[static_cast<std::size_t>(use.unit - program_.units.data())];
                type_declaration(*use.declaration, use.type);
            }
        }
    }
    for (Unit& unit : program_.units) {
        unit_ = &unit;
        for (const Statement& statement : unit.script.statements) {
            type_statement(statement);
        }
        for (const When& when : unit.script.whens) {
            if (!when.condition.empty()) {
                require(expression(when.condition), TypeId::Bool, "`when:`");
            }
        }
    }
    settle();
    publish();
}

void infer_types(Program& program) { Typer(program).run(); }

} // namespace plotc::yarn
