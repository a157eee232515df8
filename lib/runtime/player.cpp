#include "plotc/player.hpp"

namespace plotc {
namespace {

template <class T> T required(std::optional<T> found, std::string_view what, std::string_view name) {
    if (!found) {
        throw std::invalid_argument("the story has no " + std::string(what) + " named `" + std::string(name) + "`");
    }
    return *found;
}

} // namespace

Player::Player(const Bundle& bundle, std::uint64_t seed)
    : bundle_(&bundle), state_(initial_state(bundle)), dice_(seed), functions_(bundle.functions.size()) {}

void Player::start(std::string_view link) { start(required(bundle_->find_link(link), "graph or node", link)); }

void Player::start(Link link) {
    if (const std::optional<VariableId> unset = bundle_->unset_param(link.instance)) {
        throw std::invalid_argument("`" + bundle_->spell(link) + "` cannot be started, because its param `" +
                                    bundle_->variables[*unset].name + "` has no value; start one of its instances");
    }
    plotc::start(*bundle_, state_, link);
}

VariableId Player::stored_variable(std::string_view name) const {
    const VariableId id = required(bundle_->find_variable(name), "variable", name);
    if (bundle_->variables[id].storage == Storage::Let) {
        throw std::invalid_argument("`" + std::string(name) + "` is a `let`, which is computed and not stored");
    }
    return id;
}

Value Player::get(std::string_view variable) const { return state_.variables[stored_variable(variable)]; }

void Player::set(std::string_view variable, Value value) {
    const VariableId id = stored_variable(variable);
    if (bundle_->variables[id].storage == Storage::Driven) {
        throw std::invalid_argument("`" + std::string(variable) + "` follows an animator; report its state instead");
    }
    try {
        state_.variables[id] = fit(*bundle_, std::move(value), bundle_->variables[id].type, variable);
    } catch (const Fault& fault) {
        throw std::invalid_argument(fault.what());
    }
}

void Player::provide(std::string_view function, Function body) {
    functions_[required(bundle_->find_function(function), "function", function)] = std::move(body);
}

bool Player::report_state(std::string_view animator, std::int32_t hash) {
    return plotc::report_state(*bundle_, state_, required(bundle_->find_animator(animator), "animator", animator),
                               hash);
}

Value Player::call(FunctionId function, std::span<const Value> arguments) {
    if (!functions_[function]) {
        throw Fault("the game does not provide the function `" + bundle_->functions[function].name + "`");
    }
    return functions_[function](arguments);
}

} // namespace plotc
