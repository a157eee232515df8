// Calls, arguments and varying text as terms.
#include "verify/formulas.hpp"

namespace plotc::verify {

Formula FormulaBuilder::call(FunctionId id) {
    const Signature& function = bundle_.functions[id];
    std::vector<Formula> arguments = pop(function.parameters.size());
    std::vector<double> numbers;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        arguments[i] = fitted(arguments[i], function.parameters[i].type);
        if (const Interval values = terms_[arguments[i].value].values; values.is_point()) {
            numbers.push_back(values.low);
        }
    }
    const bool is_known = numbers.size() == arguments.size();
    std::vector<SlotId> parts;
    for (const std::uint32_t member : slots_.members_of(function.result)) {
        parts.push_back(slots_.call(id, is_known ? std::optional(numbers) : std::nullopt, member));
    }
    Formula result = read(parts, function.result);
    result.fault = fault_of(arguments);
    // Whether two calls must agree depends on their arguments, so the result counts as reading them.
    if (!is_known && !slots_.roles().lone_functions.contains(id)) {
        const TermId asked = opaque(Kind::Int, arguments).value;
        std::vector<TermId> members = result.members ? *result.members : std::vector<TermId>();
        for (TermId& member : members) {
            member = terms_.make(Op::Done, Kind::Bool, member, asked);
        }
        result.value = terms_.make(Op::Done, function.result.kind, result.value, asked);
        result.members = result.members ? std::make_shared<std::vector<TermId>>(std::move(members)) : nullptr;
    }
    return result;
}

void FormulaBuilder::apply(VariableId id) {
    const Variable& let = bundle_.variables[id];
    std::vector<Formula> arguments = pop(let.parameters.size());
    for (const ParameterId each : let.parameters) {
        const OwnParameter& parameter = bundle_.parameters[each];
        arguments[parameter.position] = fitted(arguments[parameter.position], parameter.type);
    }
    ++applications_;
    const InstanceId instance = calls_.back().instance;
    calls_.push_back({let.value, instance, id, {}, std::move(arguments)});
}

/// An argument has been worked out already, so reading it cannot fault.
Formula FormulaBuilder::given(const OwnParameter& parameter) {
    const std::vector<Formula>& arguments = calls_.size() > 1 ? calls_.back().arguments : node_arguments;
    const bool is_given = parameter.position < arguments.size();
    Formula result = is_given ? arguments[parameter.position] : constant(zero_of(parameter.type));
    result.fault = is_given ? never : always;
    result.constant = is_given ? result.constant : std::nullopt;
    return result;
}

Formula FormulaBuilder::argument(ParameterId id) {
    const auto [known, is_new] = known_arguments_.try_emplace(id);
    if (is_new) {
        known->second = read(slots_.argument(id), bundle_.parameters[id].type);
    }
    return known->second;
}

/// Which part is shown seldom decides anything, so that is left to the searches that really play.
Formula FormulaBuilder::turn(FormId form) {
    const InstanceId instance = calls_.back().instance;
    if (instance == none<InstanceId>) {
        return {whole(1), always};
    }
    return {terms_.opaque(Kind::Int, terms_.read(slots_.record(Slot::Is::Position, instance, raw(form))))};
}

TermId FormulaBuilder::is_shown(ShownPart which) {
    const TermId chooser = values_[values_.size() - 1 - which.depth].value;
    if (terms_[chooser].kind != Kind::Bool) {
        return terms_.opaque(Kind::Bool, chooser);
    }
    return which.part == 0 ? chooser : terms_.negation(chooser);
}

} // namespace plotc::verify
