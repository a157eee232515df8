#include "playtest/playthrough.hpp"

namespace plotc::playtest {

Playthrough::Playthrough(const Bundle& bundle, State first, std::vector<StepId>* played)
    : bundle_(bundle), state_(std::move(first)), played_(played), results_(bundle.functions.size()) {
    seed(0);
}

/// What a menu offers depends on the state, so after a change it is drawn again, with the same dice.
void Playthrough::close_menu() {
    if (stands_ == Stands::AtMenu) {
        stands_ = Stands::Running;
        dice_ = dice_before_menu_;
    }
}

void Playthrough::seed(std::uint64_t seed) {
    close_menu();
    dice_ = SplitMix64(seed);
    state_.luck = seed;
}

void Playthrough::start(Link link, std::vector<Value> arguments) {
    plotc::start(bundle_, state_, link, bind_arguments(bundle_, state_, link, {std::move(arguments)}));
    started_ = link.instance;
    stands_ = Stands::Running;
}

void Playthrough::set(VariableId variable, InstanceId instance, Value value) {
    const Variable& row = bundle_.variables[variable];
    value = fit(bundle_, std::move(value), row.type, row.name);
    close_menu();
    if (row.storage != Storage::Local) {
        state_.variables[variable] = std::move(value);
        return;
    }
    const bool is_inside = started_ != none<InstanceId> && bundle_.instances[started_].graph == row.graph;
    const InstanceId own = is_inside ? started_ : InstanceId{raw(row.graph)};
    state_.locals.at(instance == none<InstanceId> ? own : instance, variable) = std::move(value);
}

void Playthrough::provide(FunctionId function, const Value& result) {
    close_menu();
    // A function that takes any number of values is there once for each count, as `name/3`.
    const std::string variant = bundle_.functions[function].name + "/";
    for (const FunctionId id : bundle_.functions.ids()) {
        if (id == function || bundle_.functions[id].name.starts_with(variant)) {
            results_[raw(id)] = result;
        }
    }
}

Value Playthrough::call(FunctionId function, std::span<const Value> /*arguments*/) {
    return results_[raw(function)].value_or(zero_of(bundle_.functions[function].result));
}

std::vector<Value> Playthrough::evaluate(CodeId code) {
    const SplitMix64 before = dice_;
    std::vector<Value> values = plotc::evaluate(bundle_, state_, *this, code, started_);
    dice_ = before;
    return values;
}

void Playthrough::remember(Happening happening) {
    constexpr std::size_t most_kept = 256;
    if (history_.size() == most_kept) {
        history_.pop_front();
    }
    history_.push_back(std::move(happening));
    ++happenings_;
}

void Playthrough::note_played(StepId step) {
    if (played_ != nullptr) {
        played_->push_back(step);
    }
}

bool Playthrough::take(Event&& event) {
    if (auto* line = std::get_if<Line>(&event)) {
        note_played(state_.last);
        remember({std::move(*line)});
        return true;
    }
    if (auto* command = std::get_if<Command>(&event)) {
        remember({std::move(*command)});
        return true;
    }
    if (auto* menu = std::get_if<Menu>(&event)) {
        // Yarn shows a menu with nothing to choose, and goes on.
        stands_ = menu->options.empty() ? Stands::Running : Stands::AtMenu;
        menu_ = std::move(*menu);
    } else if (auto* fault = std::get_if<Faulted>(&event)) {
        stands_ = Stands::Faulted;
        fault_ = std::move(fault->message);
    } else {
        stands_ = Stands::Ended;
    }
    return false;
}

bool Playthrough::play_on(const std::function<bool(const Happening&)>& is_wanted) {
    // A story that plays each of its steps once has no loop, however long it is.
    const std::size_t last_happening = happenings_ + 100'000 + bundle_.steps.size();
    const std::size_t most_steps = std::size_t{10} * max_silent_steps + bundle_.steps.size();
    std::size_t silent = 0;
    for (std::size_t steps = 0; stands_ == Stands::Running; ++steps) {
        if (happenings_ == last_happening || steps == most_steps || silent == max_silent_steps) {
            stands_ = Stands::Endless;
            break;
        }
        place_ = state_.stack.back();
        std::optional<Event> event = step(bundle_, state_, *this);
        silent = event ? 0 : silent + 1;
        if (event && take(std::move(*event)) && is_wanted && is_wanted(history_.back())) {
            return true;
        }
    }
    return false;
}

void Playthrough::choose(std::size_t index) {
    const StepId option = state_.offered.at(index).step;
    plotc::choose(bundle_, state_, index);
    note_played(option);
    if (state_.last != option) {
        note_played(state_.last); // The line of another node that the option is made of.
    }
    remember({std::move(menu_.options[index]), true});
    stands_ = Stands::Running;
}

} // namespace plotc::playtest
