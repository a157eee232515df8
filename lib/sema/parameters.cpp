// The parameters of nodes and of `let`s, and the arguments that they are given.
#include "base/unicode.hpp"
#include "sema/compiler.hpp"
#include "sema/links.hpp"
#include "sema/tags.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::optional<ParameterId> find_among(const Bundle& bundle, IdRange<ParameterId> list, std::string_view name) {
    const std::string wanted = list.empty() ? "" : normal_name(name);
    for (const ParameterId id : list) {
        if (bundle.parameters[id].name == wanted) {
            return id;
        }
    }
    return std::nullopt;
}

void read_former_parameters(Analysis& analysis, const Ast& ast, Slice tags, IdRange<ParameterId> list) {
    const SourceFile& file = analysis.sources[ast.file];
    for (const std::string_view tag : split_tags(file.view(tags))) {
        const std::string_view renaming = tag_value(tag, "was:").value_or("");
        const std::size_t sign = renaming.find('=');
        if (sign == std::string_view::npos) {
            continue;
        }
        const std::string_view name = renaming.substr(sign + 1);
        if (const std::optional<ParameterId> id = find_among(analysis.story.bundle, list, name)) {
            analysis.refer(Symbol::Is::Parameter, *id, {ast.file, file.slice_of(name)});
            analysis.story.bundle.parameters[*id].former_names.push_back(normal_name(renaming.substr(0, sign)));
        } else {
            report(analysis.diagnostics, Rule::UnknownName, {ast.file, tag_slice(file, tag)},
                   fmt::format("this node has no parameter `{}`", name))
                .with_help("write the former name first: `#was:old=new`");
        }
    }
}

} // namespace

IdRange<ParameterId> Analysis::add_parameters(const Ast& ast, Range items, Slice tags) {
    Bundle& bundle = story.bundle;
    const SourceFile& file = sources[ast.file];
    IdRange<ParameterId> list{bundle.parameters.next_id(), bundle.parameters.next_id()};
    for (const Item& item : items.of(ast.items)) {
        const Span span(ast.file, item.name);
        if (list.size() == max_parameters) {
            report(diagnostics, Rule::Limit, span,
                   fmt::format("there are more than {} parameters here", max_parameters))
                .with_help("keep some of the values in variables, or several flags in one set");
        }
        if (item.exposed) {
            report(diagnostics, Rule::Syntax, span, "only a command's parameter can be exposed")
                .with_help("leave out the `expose`; for a value that instances override, declare a `param`");
        }
        const std::string name = normal_name(file.view(item.name));
        if (const auto first = list.size() <= max_parameters ? find_among(bundle, list, name) : std::nullopt) {
            report_duplicate("a parameter", name, span, story.declared_at(Symbol::Is::Parameter, raw(*first)));
        }
        bundle.parameters.add({name, {}, list.size()});
        parameters.add({&ast, &item});
        add_declaration(Symbol::Is::Parameter, span);
        list.stop = bundle.parameters.next_id();
    }
    read_former_parameters(*this, ast, tags, list);
    return list;
}

std::size_t Analysis::required_among(IdRange<ParameterId> list) const {
    std::size_t count = 0;
    for (const ParameterId id : list) {
        count = parameters[id].is_required() ? raw(id) - raw(list.first) + 1 : count;
    }
    return count;
}

std::string usage_of(const Bundle& bundle, std::string_view name, IdRange<ParameterId> parameters) {
    std::string list;
    for (const ParameterId id : parameters) {
        list.append(list.empty() ? "" : ", ").append(bundle.parameters[id].name);
    }
    return fmt::format("it is written `{}({})`", name, list);
}

std::optional<ParameterId> Scope::find_parameter(std::string_view name) const {
    return find_among(bundle, parameters, name);
}

void Compiler::fill_parameter(Operand& operand, ParameterId id) {
    scope_.refer(Symbol::Is::Parameter, id, without_quotes(scope_.file, operand.slice));
    fill_in(operand, {Op::Argument, raw(id)}, scope_.bundle.parameters[id].type);
    // What a let's arguments need is added where it is applied.
    operand.needs = scope_.is_in_let ? Needs::Nothing : Needs::State;
}

bool Compiler::convert_arguments(std::string_view name, IdRange<ParameterId> parameters, Slice slice,
                                 std::span<Operand> arguments) {
    const std::size_t least = scope_.analysis.required_among(parameters);
    if (!check_count(name, slice, arguments.size(), least, parameters.size())) {
        out_.diagnostics.back().with_help(
            parameters.empty()
                ? "leave out the brackets, or give it parameters where it is declared, as in `(cost: int)`"
                : usage_of(scope_.bundle, name, parameters));
        spare_names_in(slice);
        return false;
    }
    bool all_fit = true;
    for (std::uint32_t i = 0; i < arguments.size(); ++i) {
        const OwnParameter& parameter = scope_.bundle.parameters[following(parameters.first, i)];
        if (parameter.type.kind == Kind::Unknown && is_open(arguments[i])) {
            spare_names_in(arguments[i].slice);
        } else {
            convert(arguments[i], {parameter.type, parameter.name});
        }
        note_use(arguments[i], Use::given_to_node, ActorEffect::Uses);
        all_fit &= !arguments[i].failed();
    }
    return all_fit;
}

void Compiler::spare_names_in(Slice slice) {
    for (const std::string_view word : words_in(scope_.view(slice))) {
        out_.suggested_names.emplace_back(word);
    }
}

Operand Compiler::apply(VariableId id, Slice slice, std::span<Operand> arguments) {
    const Variable& let = scope_.bundle.variables[id];
    const VariableFacts& facts = scope_.analysis.variables[id];
    if (facts.declared.syntax->broken) {
        spare_names_in(slice);
        return emit(combine(arguments, slice), {Op::Bool});
    }
    const bool fits = convert_arguments(let.name, let.parameters, slice, arguments);
    Operand result = combine(arguments, slice);
    if (!fits) {
        return emit(std::move(result), {Op::Bool});
    }
    for (auto i = static_cast<std::uint32_t>(arguments.size()); i < let.parameters.size(); ++i) {
        const ParameterId left_out = following(let.parameters.first, i);
        constant(scope_.analysis.parameters[left_out].constant.value_or(false), scope_.bundle.parameters[left_out].type,
                 slice);
    }
    result.type = let.type;
    result.needs = std::max(result.needs, facts.needs);
    return emit(std::move(result), let.parameters.empty() ? Instruction{Op::Get, raw(id), raw(none<InstanceId>)}
                                                          : Instruction{Op::Apply, raw(id), let.parameters.size()});
}

Operand Compiler::link_with_arguments(Slice name, Range terms) {
    const Slice whole = scope_.ast.terms[terms.end - 1].slice;
    Operand target = failure(name);
    const std::optional<Link> link = resolve_link(scope_.analysis, scope_.view(name),
                                                  {scope_.span(name), scope_.graph, other_graph_, true, true}, out_);
    if (link) {
        fill_constant(target, *link, {Kind::Link});
    }
    const std::size_t height = stack_.size();
    take_all({terms.begin + 1, terms.end - 1});
    std::vector<Operand> arguments = pop_from(height);
    const bool is_place = link && link->is_place();
    if (!link || (is_place && scope_.analysis.story.nodes[link->node].is_faulty)) {
        spare_names_in(whole);
    } else {
        // Flow still goes there if the arguments are wrong, so that the one mistake gets no other finding.
        convert_arguments(scope_.view(name),
                          is_place ? scope_.bundle.nodes[link->node].parameters : IdRange<ParameterId>(), whole,
                          arguments);
    }
    return target;
}

} // namespace plotc
