// The types of values and operators.
#include "base/unicode.hpp"
#include "yarn/typer.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

/// The operator that an Operation's text starts with, in backticks.
std::string spell_sign(std::string_view text) {
    const std::string_view word = take_while(text, is_letter);
    const bool is_pair = text.size() > 1 && (text[1] == '=' || text[1] == '&' || text[1] == '|');
    return fmt::format("`{}`", word.empty() ? text.substr(0, is_pair ? 2 : 1) : word);
}

} // namespace

void Typer::take(Range terms) {
    stack_.clear();
    for (std::uint32_t index = terms.begin; index < terms.end; ++index) {
        const Term& term = unit_->script.terms[index];
        Meaning& found = unit_->meanings[index];
        const std::size_t count = term.operands();
        const std::span<const Typed> operands = std::span(stack_).last(count);
        Slice slice = term.slice;
        switch (term.is) {
        case Term::Is::Number: found.type = TypeId::Number; break;
        case Term::Is::String: found.type = TypeId::String; break;
        case Term::Is::Bool: found.type = TypeId::Bool; break;
        case Term::Is::Variable: {
            const VariableId id = variable(term.slice, NameRole::Reads);
            ++program_.variables[id].reads;
            found = {program_.variables[id].type, raw(id)};
            break;
        }
        case Term::Is::Member: found.type = member(index); break;
        case Term::Is::Call: found.type = call(index, operands); break;
        case Term::Is::Operation:
            found.type = operation(term, operands);
            slice.begin = std::min(slice.begin, operands.front().slice.begin);
            break;
        case Term::Is::Placeholder:
            found.type = stack_.back().type;
            stack_.pop_back();
            continue;
        }
        stack_.resize(stack_.size() - count);
        stack_.push_back({found.type, slice, index});
    }
}

Typer::Typed Typer::expression(Range terms) {
    take(terms);
    return stack_.back();
}

/// For what a .dlg file declares.
void Typer::check_shared_type(const Type& type, Slice where) {
    if (type.kind != Kind::Unknown && program_.from_bundle(type) == TypeId::Mistake) {
        program_
            .report(Rule::TypeMismatch, unit_->span(where),
                    fmt::format("this needs the type `{}`, which Yarn does not have", program_.bundle.spell(type)))
            .with_help("declare it with numbers, strings, bools or enums");
    }
}

VariableId Typer::variable(Slice name, NameRole role) {
    const std::string_view bare = unit_->view(name).substr(1);
    if (const VariableId* known = names_.variables.find(bare)) {
        program_.analysis.refer(Symbol::Is::Variable, *known, unit_->name_span(name), role);
        if (!program_.bundle.variables[*known].parameters.empty()) {
            program_
                .report(Rule::ArgumentCount, unit_->span(name),
                        fmt::format("`{}` has parameters, which Yarn cannot give it", bare))
                .with_help("in a .dlg file, declare a `let` with none that applies it, and use that here");
        } else if (*known < program_.first_variable) {
            check_shared_type(program_.bundle.variables[*known].type, name);
        }
        return *known;
    }
    const VariableId id = program_.add_variable(normal_name(bare), Storage::Var, unit_->span(name));
    names_.variables.add(bare, id);
    program_.analysis.refer(Symbol::Is::Variable, id, unit_->name_span(name), role);
    program_.variables[id].type = types_.add_unknown();
    return id;
}

bool Typer::find_case(Meaning& meaning, EnumId type, Slice slice) {
    const std::string_view text = unit_->view(slice);
    const std::string_view name = text.substr(text.find('.') + 1);
    const NameSet& cases = names_.cases[type];
    const std::optional<std::uint32_t> index = cases.find(name);
    meaning.target = index.value_or(0);
    if (index) {
        program_.analysis.refer(Symbol::Is::Case, program_.story.first_cases[type] + *index,
                                unit_->span(unit_->file.slice_of(name)));
    } else if (!names_.excuses(name) && cases.size() > 0) {
        const std::optional<std::uint32_t> nearest = cases.nearest(name);
        program_
            .report(Rule::UnknownName, unit_->span(slice),
                    fmt::format("`{}` has no case `{}`", program_.bundle.enums[type].name, name))
            .with_help(nearest ? did_you_mean(cases[*nearest]) : "its cases are " + list_names(cases.all()));
    }
    return index.has_value();
}

TypeId Typer::member(std::uint32_t term) {
    const Slice slice = unit_->script.terms[term].slice;
    const std::string_view owner = called_name(unit_->view(slice));
    if (owner.empty()) {
        cases_.push_back({unit_, {types_.add_unknown(), slice, term}});
        return cases_.back().value.type;
    }
    const Type* type = names_.types.find(owner);
    if (type != nullptr && type->kind == Kind::Enum) {
        program_.analysis.refer(Symbol::Is::Enum, type->which, unit_->span(unit_->file.slice_of(owner)));
        return find_case(unit_->meanings[term], EnumId{type->which}, slice) ? type_of(EnumId{type->which})
                                                                            : TypeId::Mistake;
    }
    if (!names_.excuses(owner)) {
        const auto nearest = names_.types.nearest(owner);
        program_
            .report(Rule::UnknownName, unit_->span(unit_->file.slice_of(owner)),
                    fmt::format("no enum is named `{}`", owner))
            .with_help(nearest
                           ? did_you_mean(nearest->name)
                           : fmt::format("declare it with `<<enum {}>>`, or in a .dlg file if the game does", owner));
    }
    return TypeId::Mistake;
}

Diagnostic& Typer::mismatch(const Typed& value, std::string message) {
    Diagnostic& diagnostic = program_.report(Rule::TypeMismatch, unit_->span(value.slice), std::move(message));
    const Meaning& found = meaning(value);
    if (term_of(value).is == Term::Is::Variable) {
        diagnostic.with_note(program_.story.declared_at(Symbol::Is::Variable, found.target),
                             program_.variables[VariableId{found.target}].is_declared
                                 ? "it is declared here"
                                 : "nothing declares it, so its uses decide its type; the first is here");
    } else if (term_of(value).is == Term::Is::Call && !found.is_standard) {
        const FunctionUse& function = program_.functions[FunctionId{found.target}];
        diagnostic.with_note(function.first_call,
                             function.is_declared ? "it is declared here"
                                                  : "a function always gives the same type; its first call is here");
    }
    return diagnostic;
}

void Typer::require(const Typed& value, TypeId wanted, std::string_view holder) {
    if (types_.unify(value.type, wanted)) {
        return;
    }
    const TypeId given = types_.find(value.type);
    wanted = types_.find(wanted);
    Diagnostic& diagnostic = mismatch(
        value, fmt::format("{} takes {}, but this is {}", holder, program_.describe(wanted), program_.describe(given)));
    if (wanted == TypeId::Bool) {
        diagnostic.with_help(given == TypeId::Number ? "compare it, as in `$gold > 0`" : "compare it with `==`");
    } else if (const std::optional<EnumId> id = program_.enum_of(wanted)) {
        diagnostic.with_help("its cases are " + list_names(names_.cases[*id].all()));
    } else {
        diagnostic.with_help(fmt::format("write {} here, or convert it with `{}(...)`", program_.describe(wanted),
                                         wanted == TypeId::Number ? "number" : "string"));
    }
}

/// As `require`, where a case of an enum may stand for its number or its text.
void Typer::require_raw(const Typed& value, TypeId wanted, std::string_view holder) {
    meaning(value).passing = program_.enum_of(wanted) ? Passing::AsItIs : Passing::Raw;
    if (wanted == TypeId::Mistake) {
        return;
    }
    if (!types_.is_known(value.type) && !program_.enum_of(wanted) && wanted != TypeId::Bool) {
        raws_.push_back({unit_, value, wanted, std::string(holder)});
    } else if (program_.enum_of(wanted) || program_.raw_type(types_.find(value.type)) != wanted) {
        require(value, wanted, holder);
    }
}

TypeId Typer::add(const Typed& left, const Typed& right) {
    if (!types_.unify(left.type, right.type)) {
        mismatch(right, fmt::format("`+` cannot join {} and {}", program_.describe(types_.find(left.type)),
                                    program_.describe(types_.find(right.type))))
            .with_help("to join them as text, write `string(...)` around the one that is not");
        return TypeId::Mistake;
    }
    if (const TypeId type = types_.find(left.type); type != TypeId::Number && type != TypeId::String) {
        sums_.push_back({unit_, {type, {left.slice.begin, right.slice.end}, right.term}});
    }
    return left.type;
}

void Typer::compare(const Typed& left, const Typed& right) {
    if (types_.unify(left.type, right.type)) {
        return;
    }
    const TypeId one = types_.find(left.type);
    const TypeId other = types_.find(right.type);
    // A game's function gives an enum's case as its number or text.
    const bool has_call = term_of(left).is == Term::Is::Call || term_of(right).is == Term::Is::Call;
    if (has_call && (program_.raw_type(one) == other || program_.raw_type(other) == one)) {
        meaning(left).passing = meaning(right).passing = Passing::Raw;
        return;
    }
    Diagnostic& diagnostic =
        mismatch(left, fmt::format("this compares {} with {}", program_.describe(one), program_.describe(other)));
    diagnostic.span.end = right.slice.end;
    diagnostic.with_help("both sides must be of one type; text goes in quotes, and numbers, true and false do not");
}

TypeId Typer::operation(const Term& term, std::span<const Typed> operands) {
    if (term.sign == Sign::Add) {
        return add(operands[0], operands[1]);
    }
    if (term.sign == Sign::Equal || term.sign == Sign::NotEqual) {
        compare(operands[0], operands[1]);
        return TypeId::Bool;
    }
    const TypeId wanted = term.is_logic() ? TypeId::Bool : TypeId::Number;
    for (const Typed& operand : operands) {
        if (!types_.unify(operand.type, wanted)) {
            require(operand, wanted, spell_sign(unit_->view(term.slice)));
            if (term.sign == Sign::Not) {
                program_.analysis.diagnostics.back().with_help("put the whole test in brackets: `not ($a == 1)`");
            }
            return TypeId::Mistake;
        }
    }
    return term.is_test() ? TypeId::Bool : TypeId::Number;
}

} // namespace plotc::yarn
