#include "runtime/arguments.hpp"

namespace plotc {

Value default_of(const Bundle& bundle, const State& state, Link link, const OwnParameter& parameter) {
    if (parameter.value == none<CodeId>) {
        throw Fault("`" + bundle.spell(link) + "` needs a value for `" + parameter.name + "`");
    }
    NoHost host;
    return evaluate(bundle, state, host, parameter.value, link.instance).back();
}

Arguments bind_arguments(const Bundle& bundle, const State& state, Link link, Arguments given) {
    const IdRange<ParameterId> parameters =
        link.is_place() ? bundle.nodes[link.node].parameters : IdRange<ParameterId>();
    if (given.values.size() > parameters.size()) {
        throw Fault("`" + bundle.spell(link) + "` is given more arguments than it has parameters");
    }
    for (const ParameterId id : parameters) {
        const OwnParameter& parameter = bundle.parameters[id];
        if (parameter.position == given.values.size()) {
            given.values.push_back(default_of(bundle, state, link, parameter));
        }
        Value& value = given.values[parameter.position];
        value = fit(bundle, std::move(value), parameter.type, parameter.name);
    }
    return given;
}

} // namespace plotc
