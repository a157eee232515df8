// How a node gets its arguments. It mirrors lib/runtime/arguments.cpp.
#include "verify/model.hpp"

namespace plotc::verify {

std::size_t most_bindings(const Model& model) {
    constexpr std::size_t many_sites = 100'000;
    return model.sites.size() < many_sites ? max_set_cases : 16;
}

Entrance enter(Model& model, FormulaBuilder& formulas, Link link, std::vector<Formula> given) {
    const Bundle& bundle = model.bundle;
    const IdRange<ParameterId> parameters =
        link.is_place() ? bundle.nodes[link.node].parameters : IdRange<ParameterId>();
    if (given.size() > parameters.size()) {
        return {.fault = always};
    }
    Bindings::Values constants;
    for (const ParameterId id : parameters) {
        const OwnParameter& parameter = bundle.parameters[id];
        if (parameter.position == given.size() && parameter.value == none<CodeId>) {
            return {.fault = always};
        }
        if (parameter.position == given.size()) {
            given.push_back(formulas.translate(parameter.value, link.instance).back());
        }
        Formula& argument = given[parameter.position] = formulas.fitted(given[parameter.position], parameter.type);
        if (argument.fault == always) {
            return {.fault = always};
        }
        constants.push_back(argument.constant
                                ? std::optional(fit(bundle, *argument.constant, parameter.type, parameter.name))
                                : std::nullopt);
    }
    Entrance entrance{
        model.bindings.add(link, std::move(constants), most_bindings(model)), given, {}, formulas.fault_of(given)};
    for (const ParameterId id : parameters) {
        if (model.bindings.varying().contains(id)) {
            const std::vector<SlotId> slots = model.slots.argument(id);
            const std::vector<TermId> parts = given[bundle.parameters[id].position].parts();
            for (std::size_t i = 0; i < slots.size(); ++i) {
                entrance.effects.push_back({slots[i], parts[i]});
            }
        }
    }
    return entrance;
}

std::vector<Formula> arguments_at(const Model& model, FormulaBuilder& formulas, const Frame& frame, BindingId binding) {
    std::vector<Formula> arguments;
    for (const ParameterId id : model.bundle.nodes[frame.node].parameters) {
        const std::optional<Value>& constant = model.bindings[binding][model.bundle.parameters[id].position];
        arguments.push_back(constant ? formulas.constant(*constant) : formulas.argument(id));
    }
    return arguments;
}

} // namespace plotc::verify
