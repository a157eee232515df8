#include "driver/rehearsal.hpp"

namespace plotc {

Rehearsal::Rehearsal(const Bundle& bundle, const Player& first, std::vector<GameValue> settings)
    : bundle_(bundle), first_(first), player_(first), settings_(std::move(settings)) {}

std::size_t Rehearsal::runs_started() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(acts_, [](const Act& act) { return std::holds_alternative<RunStart>(act); }));
}

Value Rehearsal::result_of(FunctionId function) const {
    const Signature& signature = bundle_.functions[function];
    Value result = zero_of(signature.result);
    const auto take = [&](const GameValue* given) {
        // A function that takes any number of values is there once for each count, as `name/3`.
        if (given != nullptr && given->function != none<FunctionId> &&
            (given->function == function ||
             signature.name.starts_with(bundle_.functions[given->function].name + "/"))) {
            result = given->value;
        }
    };
    for (const GameValue& setting : settings_) {
        take(&setting);
    }
    for (const Act& act : acts_) {
        take(std::get_if<GameValue>(&act));
    }
    return result;
}

void Rehearsal::carry_out(const Act& act) {
    if (const auto* start = std::get_if<RunStart>(&act)) {
        player_.start(start->link, start->arguments);
    } else if (const auto* given = std::get_if<GameValue>(&act)) {
        give(bundle_, player_, *given);
        player_.load(player_.save()); // A save holds the dice as they were before its menu.
    } else {
        player_.choose(std::get<std::size_t>(act));
    }
}

void Rehearsal::perform(Act act) {
    carry_out(act);
    acts_.push_back(std::move(act));
}

/// The language is the reader's setting, and no part of what happened.
void Rehearsal::rewind() {
    const std::string locale = player_.locale();
    player_ = first_;
    player_.set_locale(locale);
}

/// This has all been played before, so it comes to a menu or to the end of the run.
std::vector<Event> Rehearsal::play_to_menu() {
    std::vector<Event> last;
    while (player_.is_running()) {
        Event event = player_.next();
        if (std::holds_alternative<Line>(event)) {
            last = {std::move(event)};
        } else if (const auto* menu = std::get_if<Menu>(&event); menu != nullptr && !menu->options.empty()) {
            last.push_back(std::move(event));
            break;
        }
    }
    return last;
}

std::vector<Event> Rehearsal::go_back() {
    const auto choice = std::find_if(acts_.rbegin(), acts_.rend(),
                                     [](const Act& act) { return std::holds_alternative<std::size_t>(act); });
    if (choice == acts_.rend()) {
        return {};
    }
    acts_.erase(std::prev(choice.base()), acts_.end());
    rewind();
    for (const Act& act : acts_) {
        play_to_menu();
        carry_out(act);
    }
    return play_to_menu();
}

void Rehearsal::restart() {
    acts_.clear();
    rewind();
}

} // namespace plotc
