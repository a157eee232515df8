#include "verify/playthrough.hpp"

namespace plotc::verify {

const Type& type_of(const Bundle& bundle, const Input& input) {
    return input.is_call ? bundle.functions[FunctionId{input.id}].result : bundle.variables[VariableId{input.id}].type;
}

History& History::operator=(History other) noexcept {
    std::swap(last_, other.last_);
    return *this;
}

/// Unlinks one record at a time, since a long chain would free itself by recursion.
History::~History() {
    while (last_ && last_.use_count() == 1) {
        last_ = std::exchange(last_->earlier, nullptr);
    }
}

void History::add(Move move) { last_ = std::make_shared<Record>(Record{std::move(move), size() + 1, last_}); }

std::vector<Move> History::moves() const {
    std::vector<Move> all(size());
    for (const Record* record = last_.get(); record != nullptr; record = record->earlier.get()) {
        all[record->count - 1] = record->move;
    }
    return all;
}

/// The host of one step. It can be rewound, so that a second look at the step's guards meets the same dice.
class Playthrough::Game final : public Host {
  public:
    Game(Playthrough& owner, Decider& decider) : owner_(owner), decider_(decider) {}

    std::int32_t random(std::int32_t low, std::int32_t high) override {
        if (next_ == rolls_.size()) {
            rolls_.push_back(decider_.roll(low, high));
        }
        record({Move::Is::Roll, 0, rolls_[next_]});
        return rolls_[next_++];
    }

    Value call(FunctionId function, std::span<const Value> arguments) override {
        Input input{true, raw(function)};
        for (const Value& argument : arguments) {
            input.arguments.push_back(owner_.model_->slots.number_of(argument));
        }
        const Value& value = settle(input);
        if (is_real_) {
            record({Move::Is::Answer, raw(function), value, 0, !owner_.answered_.insert(input).second});
        }
        return value;
    }

    const Value& settle(const Input& input) {
        const auto found = owner_.settled_.find(input);
        return found != owner_.settled_.end() ? found->second
                                              : owner_.settled_.emplace(input, decider_.supply(input)).first->second;
    }

    void rewind(bool is_real) {
        next_ = 0;
        is_real_ = is_real;
    }
    std::size_t last_roll() const { return static_cast<std::size_t>(rolls_.back()); }

  private:
    void record(Move move) {
        if (is_real_) {
            move.tick = owner_.ticks_;
            owner_.history_.add(std::move(move));
        }
    }

    Playthrough& owner_;
    Decider& decider_;
    std::vector<std::int32_t> rolls_;
    std::size_t next_ = 0;
    bool is_real_ = false;
};

Playthrough::Playthrough(const Model& model)
    : model_(&model), state_(searched_state(model.bundle)), started_(model.bundle.entries.size(), false) {}

bool Playthrough::is_over() const {
    return has_strayed_ ||
           (state_.stack.empty() && std::find(started_.begin(), started_.end(), false) == started_.end());
}

std::size_t Playthrough::bytes() const {
    return 400 + state_.variables.size() * sizeof(Value) + state_.locals.items().size() * 48 +
           (state_.visits.items().size() + state_.spent.items().size() + state_.stack.size()) * 12 +
           state_.seen.size() * 4 + started_.size() / 8 + settled_.size() * 120;
}

std::optional<double> Playthrough::read(SlotId id) const {
    const Slots& slots = model_->slots;
    const Slot& slot = slots[id];
    switch (slot.is) {
    case Slot::Is::Variable: return slots.number_of(state_.variables[VariableId{slot.id}]);
    case Slot::Is::Local: {
        const Value* value = state_.locals.find(slot.instance, VariableId{slot.id});
        return value != nullptr ? slots.number_of(*value) : slot.first;
    }
    case Slot::Is::Once: return state_.spent.find(slot.instance, StepId{slot.id}) != nullptr ? 1 : 0;
    case Slot::Is::Seen: return std::ranges::binary_search(state_.seen, StepId{slot.id}) ? 1 : 0;
    case Slot::Is::Visits: {
        const std::int32_t* count = state_.visits.find(slot.instance, NodeId{slot.id});
        return count != nullptr ? *count : 0;
    }
    case Slot::Is::Started: return started_[slot.id] ? 1 : 0;
    case Slot::Is::Sum: {
        double sum = 0;
        for (const auto [part, weight] : slot.addends) {
            sum += weight * read(part).value_or(0);
        }
        return sum;
    }
    case Slot::Is::Begun: return std::ranges::count(begun_, slot.id) > 0 ? 1 : 0;
    case Slot::Is::Rerun: return is_rerun_ ? 1 : 0;
    case Slot::Is::Extern:
    case Slot::Is::Call: {
        const auto found = settled_.find({slot.is == Slot::Is::Call, slot.id, slot.arguments});
        return found != settled_.end() ? std::optional(slots.number_of(found->second)) : std::nullopt;
    }
    case Slot::Is::Die:
    case Slot::Is::LooseCall: break;
    }
    return std::nullopt;
}

void Playthrough::begin_run(Decider& decider) {
    std::vector<std::uint32_t> open;
    for (std::uint32_t index = 0; index < started_.size(); ++index) {
        if (!started_[index]) {
            open.push_back(index);
        }
    }
    const std::uint32_t index = open.at(decider.pick(open, true));
    started_[index] = model_->bundle.entries[index].once;
    if (std::ranges::count(begun_, index) > 0) {
        is_rerun_ = true;
    } else if (model_->slots.find(Slot::Is::Begun, none<InstanceId>, index) != none<SlotId>) {
        begun_.push_back(index);
    }
    start(model_->bundle, state_, model_->bundle.entries[index].link);
    history_.add({Move::Is::Start, index});
    ticks_ = 0;
}

/// The runtime does not say which members of a random group were open, nor which member faulted. Gives that one.
StepId Playthrough::scan_group(const Frame& frame, Host& host, std::vector<Offer>& open) const {
    const Bundle& bundle = model_->bundle;
    const auto run = [&](CodeId code, InstanceId instance) { return evaluate(bundle, state_, host, code, instance); };
    const auto holds = [&](InstanceId instance, StepId id) {
        const Step& step = bundle.steps[id];
        return state_.spent.find(instance, id) == nullptr &&
               (step.guard == none<CodeId> || as<bool>(run(step.guard, instance).back()));
    };
    for (StepId id = bundle.steps[frame.step].next; id != none<StepId>; id = bundle.steps[id].other) {
        const Action action = bundle.steps[id].action;
        const bool is_link = action == Action::LinkOption || action == Action::LinkChoice;
        try {
            const Link target = is_link ? as<Link>(run(bundle.steps[id].operands, frame.instance).back()) : Link{};
            const Opening opening = target.is_place() ? opening_of(bundle, target.node) : Opening{};
            if (action == Action::LinkOption && opening.line == none<StepId>) {
                return id;
            }
            if (!holds(frame.instance, id) ||
                (opening.guard != none<StepId> && !holds(target.instance, opening.guard))) {
                continue;
            }
            open.push_back({id, target});
            if (action == Action::Option || action == Action::LinkOption) {
                const Step& line = bundle.steps[is_link ? opening.line : id];
                const InstanceId instance = is_link ? target.instance : frame.instance;
                run(line.speaker() == none<SpeakerId> ? none<CodeId> : bundle.speakers[line.speaker()].shown_name,
                    instance);
                run(line.annotation == none<AnnotationId> ? none<CodeId>
                                                          : bundle.annotations[line.annotation].direction,
                    instance);
                run(line.operands, instance);
            }
        } catch (const Fault&) {
            return id;
        }
    }
    return frame.step;
}

void Playthrough::note_member(const Offer& offer, Turn& turn) const {
    turn.goals.push_back({Goal::Is::Opens, offer.step});
    const Opening opening = offer.target.is_place() ? opening_of(model_->bundle, offer.target.node) : Opening{};
    if (opening.guard != none<StepId>) {
        turn.goals.push_back({Goal::Is::Opens, opening.guard});
    }
    if (model_->bundle.steps[offer.step].action == Action::LinkOption) {
        turn.goals.push_back({Goal::Is::Runs, opening.line});
    }
}

void Playthrough::take_option(Decider& decider, Turn& turn) {
    std::vector<std::uint32_t> open;
    for (const Offer& offer : state_.offered) {
        open.push_back(raw(offer.step));
        note_member(offer, turn);
    }
    const std::size_t index = decider.pick(open, false);
    turn.member = StepId{open.at(index)};
    history_.add({Move::Is::Choose, open[index], static_cast<std::int32_t>(index), ticks_});
    choose(model_->bundle, state_, index);
}

bool Playthrough::is_modelled(const Site& site, Goal mishap) const {
    const auto range_of = [&](SlotId slot) {
        const std::optional<double> number = read(slot);
        return number ? Interval{*number, *number} : model_->slots[slot].domain;
    };
    return std::ranges::any_of(site.outcomes, [&](const Outcome& outcome) {
        return std::ranges::count(outcome.goals, mishap) > 0 && model_->terms.range(outcome.guard, range_of).high > 0;
    });
}

/// Drops the mishaps that the model excuses. `depth` is that of the stack before the step.
void Playthrough::finish_yarn_step(const Site& site, std::size_t depth, Turn& turn) {
    const Step& step = model_->bundle.steps[site.frame.step];
    const bool is_guessed_detour = step.action == Action::Play && site.may_end;
    if (step.action != Action::Play || is_guessed_detour || depth <= max_nested_plays) {
        std::erase_if(turn.goals, [&](Goal goal) { return goal.is_mishap() && !is_modelled(site, goal); });
    }
    has_strayed_ = !state_.stack.empty() && is_computed_link(model_->bundle, step) &&
                   std::ranges::count(site.outcomes, state_.stack.back(), &Outcome::to) == 0;
    has_strayed_ |= is_guessed_detour && !state_.stack.empty() &&
                    std::ranges::count(state_.stack, state_.stack.back().node, &Frame::node) > 1;
}

Turn Playthrough::advance(Decider& decider) {
    if (state_.stack.empty()) {
        begin_run(decider);
        return {{}, none<StepId>, true};
    }
    const Frame here = state_.stack.back();
    const Step& current = model_->bundle.steps[here.step];
    const Site& site = model_->site_at(here);
    const std::size_t depth = state_.stack.size();
    Game game(*this, decider);
    // Settling an extern when it is first read is the same as the game setting it when it last had control.
    for (const SlotId id : site.reads) {
        if (const Slot& slot = model_->slots[id]; slot.is == Slot::Is::Extern && !settled_.contains({false, slot.id})) {
            const Value& value = state_.variables[VariableId{slot.id}] = game.settle({false, slot.id});
            history_.add({Move::Is::Set, slot.id, value, ticks_});
        }
    }
    std::vector<Offer> open;
    StepId culprit = current.action == Action::Select ? scan_group(here, game, open) : here.step;
    game.rewind(true);
    const std::optional<Event> event = step(model_->bundle, state_, game);
    Turn turn{{{Goal::Is::Runs, here.step}}, none<StepId>, event.has_value(), site.may_end};
    if (event && std::holds_alternative<Faulted>(*event)) {
        game.rewind(false);
        culprit = current.action == Action::Menu ? scan_group(here, game, open) : culprit;
        turn.goals = {{Goal::Is::Faults, culprit}};
    } else if (current.action == Action::Menu && event) {
        take_option(decider, turn);
    } else if (current.action == Action::Menu &&
               model_->story.steps[here.step].origin != StepSource::Origin::GroupWithElse) {
        turn.goals.push_back({Goal::Is::IsEmpty, here.step});
    } else if (current.action == Action::Branch && state_.stack.back().step == current.next) {
        turn.goals.push_back({Goal::Is::Opens, here.step});
    } else if (!open.empty()) {
        turn.member = open.at(open.size() == 1 ? 0 : game.last_roll()).step;
        for (const Offer& offer : open) {
            note_member(offer, turn);
        }
    }
    if (event && std::holds_alternative<Ended>(*event)) {
        turn.goals.push_back({Goal::Is::EndsRun, here.step});
    }
    if (conventions_of(model_->bundle, here.node).leaves_game_unstated) {
        finish_yarn_step(site, depth, turn);
    }
    if (current.action == Action::Set &&
        model_->slots.find(Slot::Is::Extern, none<InstanceId>, current.subject) != none<SlotId>) {
        // What a script gives one of the game's variables lasts until the game has control.
        settled_.insert_or_assign({false, current.subject}, state_.variables[current.variable()]);
    }
    if (event) {
        settled_.clear();
        answered_.clear();
    }
    ++ticks_;
    return turn;
}

} // namespace plotc::verify
