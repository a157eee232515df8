#include "strings/expression_spelling.hpp"

#include "plotc/operators.hpp"
#include "plotc/value.hpp"
#include "runtime/op_cases.hpp"

#include <bit>
#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view unspelt = "...";

Binding binding_of(const Operator& about) {
    if (about.is == OpClass::Junction) {
        return about.op == Op::Or ? Binding::Or : Binding::And;
    }
    if (about.is == OpClass::Comparison) {
        return Binding::Comparison;
    }
    return about.op == Op::Add || about.op == Op::Subtract ? Binding::Sum : Binding::Product;
}

std::string bracketed_if(bool is_needed, const SpeltValue& operand) {
    return is_needed ? "(" + operand.text + ")" : operand.text;
}

SpeltValue spell_call(std::string_view name, std::span<const SpeltValue> operands) {
    std::string list;
    for (const SpeltValue& operand : operands) {
        list.append(&operand == operands.data() ? "" : ", ").append(operand.text);
    }
    return {fmt::format("{}({})", name, list)};
}

SpeltValue spell_operation(const Operator& about, std::span<const SpeltValue> operands) {
    if (about.op == Op::Not || about.op == Op::Negate) {
        const Binding binding = about.op == Op::Not ? Binding::Not : Binding::Sign;
        return {(about.op == Op::Not ? "not " : "-") + bracketed_if(operands[0].binding < binding, operands[0]),
                binding};
    }
    if (!about.is_infix) {
        return spell_call(about.json_name, operands);
    }
    const Binding binding = binding_of(about);
    return {fmt::format("{} {} {}", bracketed_if(operands[0].binding < binding, operands[0]),
                        about.op == Op::NotIn ? "not in" : about.json_name,
                        bracketed_if(operands[1].binding <= binding, operands[1])),
            binding};
}

std::string spell_link_constant(const Bundle& bundle, const Instruction& link) {
    if (!bundle.nodes.contains(NodeId{link.a})) {
        return NodeId{link.a} == return_node ? "RETURN" : "END";
    }
    return bundle.nodes[NodeId{link.a}].name;
}

SpeltValue spell_whole(const Bundle& bundle, const Instruction& instruction, std::span<const SpeltValue> operands) {
    const std::uint32_t a = instruction.a;
    switch (instruction.op) {
    case Op::Bool: return {a != 0 ? "true" : "false"};
    case Op::Int: return {std::to_string(static_cast<std::int32_t>(a))};
    case Op::Float: return {to_text(std::bit_cast<float>(a))};
    case Op::String: return {fmt::format("\"{}\"", bundle.strings[StringId{a}])};
    case Op::Text: return {fmt::format("\"{}\"", bundle.texts[TextId{a}].pattern)};
    case Op::Case: return {bundle.enums[EnumId{a}].cases[instruction.b].name};
    case Op::Link: return {spell_link_constant(bundle, instruction)};
    case Op::Get: {
        const Variable& variable = bundle.variables[VariableId{a}];
        const InstanceId owner{InstanceId{instruction.b} == none<InstanceId> ? raw(variable.graph) : instruction.b};
        return {bundle.instances.contains(owner) ? bundle.instances[owner].name + "." + variable.name : variable.name};
    }
    case Op::Seen: {
        const bool has_id = bundle.steps.contains(StepId{a}) && bundle.steps[StepId{a}].id.exists();
        return {fmt::format("seen({})", has_id ? bundle.spell(bundle.steps[StepId{a}].id) : std::string(unspelt))};
    }
    case Op::Call: return spell_call(bundle.functions[FunctionId{a}].name, operands);
    case Op::Apply: return spell_call(bundle.variables[VariableId{a}].name, operands);
    case Op::Argument: return {bundle.parameters[ParameterId{a}].name};
    case Op::Done:
    case Op::Format:
    case Op::FormatText:
    case Op::Yarn:
    case Op::Turn:
    case Op::Shown: break;
    case Op::Visits:
    case Op::Random:
    case Op::Set:
    case Op::And:
    case Op::Or:
    case PLOTC_COMPUTED_OPS: return spell_operation(operator_of(instruction.op), operands);
    }
    return {std::string(unspelt)};
}

} // namespace

SpeltValue spell_instruction(const Bundle& bundle, const Instruction& instruction,
                             std::span<const SpeltValue> operands) {
    constexpr std::size_t longest = 300;
    SpeltValue spelling = spell_whole(bundle, instruction, operands);
    return spelling.text.size() > longest ? SpeltValue{std::string(unspelt)} : spelling;
}

} // namespace plotc
