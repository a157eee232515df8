// Tells the game which variables have changed. It waits until a step is over, so that the game may save or set others.
#include "plotc/player.hpp"

#include <cmath>

namespace plotc {
namespace {

/// One of Yarn's numbers may be NaN, which equals nothing.
bool is_unchanged(const Value& known, const Value& now) {
    const auto is_nan = [](const Value& value) {
        return std::holds_alternative<float>(value) && std::isnan(std::get<float>(value));
    };
    return known == now || (is_nan(known) && is_nan(now));
}

} // namespace

void Player::watch(Watcher watcher) {
    watcher_ = watcher != nullptr ? std::make_shared<const Watcher>(std::move(watcher)) : nullptr;
    watched_values_ = watcher_ != nullptr ? state_.variables : Table<VariableId, Value>();
    assigned_.clear();
}

void Player::after_assigning(VariableId variable) {
    if (watcher_ != nullptr) {
        assigned_.insert(variable);
    }
}

void Player::tell_watcher() {
    while (run_.is_between_events && !assigned_.empty()) {
        const VariableId id = assigned_.extract(assigned_.begin()).value();
        if (!is_unchanged(watched_values_[id], state_.variables[id])) {
            // These are copies, since the watcher may set the variable or replace itself.
            const Value value = watched_values_[id] = state_.variables[id];
            const std::shared_ptr<const Watcher> watcher = watcher_;
            (*watcher)(bundle_->variables[id].name, value);
        }
    }
}

} // namespace plotc
