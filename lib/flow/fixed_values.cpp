#include "flow/fixed_values.hpp"

#include "plotc/yarn.hpp"

#include "base/digraph.hpp"
#include "runtime/op_cases.hpp"

namespace plotc {

FixedValues::FixedValues(const Bundle& bundle) : bundle_(bundle) {
    for (const Variable& variable : bundle.variables) {
        any_state_.variables.add(zero_of(variable.type));
        varies_.add(variable.storage != Storage::Param &&
                    (variable.storage != Storage::Let || variable.value == none<CodeId>));
    }
    // A let varies if anything that it is computed from does, so those are settled first.
    std::vector<Digraph::Edge> reads;
    const auto is_open = [&](VariableId id) { return bundle.variables[id].storage == Storage::Let && !varies_[id]; };
    for (const VariableId id : bundle.variables.ids()) {
        for (CodeId at = bundle.variables[id].value; is_open(id) && bundle.code[at].op != Op::Done;
             at = following(at)) {
            if (bundle.code[at].op == Op::Get || bundle.code[at].op == Op::Apply) {
                reads.push_back({raw(id), bundle.code[at].a});
            }
        }
    }
    const Components components = find_components(Digraph(bundle.variables.size(), reads));
    for (const std::uint32_t index : components.order) {
        if (const VariableId id{index}; is_open(id)) {
            const std::vector<bool> varying = find_varying(bundle.variables[id].value, true);
            varies_[id] = components.is_cycle[components.of[index]] || varying.empty() || varying.back();
        }
    }
}

Value FixedValues::call(FunctionId function, std::span<const Value> /*arguments*/) {
    return zero_of(bundle_.functions[function].result);
}

/// Runs the code with a flag in place of each value.
std::vector<bool> FixedValues::find_varying(CodeId code, bool is_let) const {
    std::vector<bool> stack;
    bool after_shortcut = false;
    for (; bundle_.code[code].op != Op::Done; code = following(code)) {
        const Instruction& instruction = bundle_.code[code];
        bool varies = false;
        switch (instruction.op) {
        case Op::Apply:
        case Op::Get: varies = varies_[VariableId{instruction.a}]; break;
        case Op::Argument: varies = !is_let; break;
        case Op::Shown: continue;
        case Op::Turn:
        case Op::Seen:
        case Op::Visits:
        case Op::Random:
        case Op::Call: varies = true; break;
        case Op::Yarn: varies = !is_pure(static_cast<YarnOp>(instruction.a)); break;
        case Op::And:
        case Op::Or:
            after_shortcut |= stack.back();
            stack.pop_back();
            continue;
        case Op::Done:
        case Op::Bool:
        case Op::Int:
        case Op::Float:
        case Op::String:
        case Op::Text:
        case Op::Case:
        case Op::Link:
        case Op::Set:
        case Op::Format:
        case Op::FormatText:
        case PLOTC_COMPUTED_OPS: break;
        }
        for (std::size_t taken = bundle_.inputs_of(instruction); taken > 0 && !stack.empty();
             --taken, stack.pop_back()) {
            varies |= stack.back();
        }
        stack.push_back(varies || after_shortcut);
    }
    return stack;
}

std::vector<std::optional<Value>> FixedValues::of(CodeId code, InstanceId instance) {
    if (code == none<CodeId>) {
        return {};
    }
    std::vector<Value> values;
    try {
        values = evaluate(bundle_, any_state_, *this, code, instance);
    } catch (const Fault&) {
        return {};
    }
    const std::vector<bool> varying = find_varying(code, false);
    std::vector<std::optional<Value>> fixed(values.size());
    for (std::size_t i = 0; i < std::min(values.size(), varying.size()); ++i) {
        if (!varying[i]) {
            fixed[i] = std::move(values[i]);
        }
    }
    return fixed;
}

std::vector<std::optional<Value>> FixedValues::arguments_of(StepId command, InstanceId instance) {
    std::vector<std::optional<Value>> arguments = of(bundle_.steps[command].operands, instance);
    for (std::uint32_t i = 0; i < arguments.size(); ++i) {
        if (const Override* changed = bundle_.find_override(instance, command, i)) {
            std::vector<std::optional<Value>> value = of(changed->value, instance);
            arguments[i] = value.empty() ? std::nullopt : std::move(value.back());
        }
    }
    return arguments;
}

} // namespace plotc
