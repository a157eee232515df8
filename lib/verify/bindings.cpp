#include "verify/bindings.hpp"

#include "verify/formulas.hpp"

namespace plotc::verify {

Bindings::Key Bindings::key_of(Link place, Values& values) const {
    Key key{place, {}};
    for (const ParameterId id : bundle_.nodes[place.node].parameters) {
        std::optional<Value>& value = values[bundle_.parameters[id].position];
        if (varying_.contains(id)) {
            value.reset();
        } else if (value) {
            key.second.insert(key.second.end(), {static_cast<double>(value->index()), slots_.number_of(*value)});
        }
    }
    return key;
}

BindingId Bindings::add(Link place, Values given, std::size_t most) {
    if (given.empty()) {
        return no_parameters;
    }
    std::vector<BindingId>& earlier = by_place_[place];
    const bool is_one_too_many = earlier.size() >= most && !ids_.contains(key_of(place, given));
    for (const ParameterId id : bundle_.nodes[place.node].parameters) {
        const OwnParameter& parameter = bundle_.parameters[id];
        const std::optional<Value>& value = given[parameter.position];
        if (parameter.type.kind == Kind::Link && !value) {
            throw TooLarge("the link `" + parameter.name + "` is not known in advance");
        }
        if (!value || (is_one_too_many && parameter.type.kind != Kind::Link &&
                       value != values_[earlier.front()][parameter.position])) {
            varying_.insert(id);
        }
    }
    const auto [found, is_new] = ids_.emplace(key_of(place, given), values_.next_id());
    if (is_new) {
        earlier.push_back(values_.add(std::move(given)));
    }
    return found->second;
}

BindingId Bindings::find(std::span<const Frame> stack, std::span<const Arguments> arguments, std::size_t index) const {
    if (index >= arguments.size() || arguments[index].values.empty()) {
        return no_parameters;
    }
    Values values(arguments[index].values.begin(), arguments[index].values.end());
    const auto found = ids_.find(key_of({stack[index].instance, stack[index].node}, values));
    return found != ids_.end() ? found->second : none<BindingId>;
}

} // namespace plotc::verify
