#include "verify/playthrough.hpp"

#include "runtime/lines.hpp"
#include "runtime/wording_maker.hpp"
#include "verify/heritage.hpp"
#include "verify/step_host.hpp"

namespace plotc::verify {

const Type& type_of(const Model& model, const Input& input) {
    const Bundle& bundle = (input.id & old_mark) != 0 ? model.grafted->past.old.bundle : model.bundle;
    const std::uint32_t id = input.id & ~old_mark;
    return input.is_call ? bundle.functions[FunctionId{id}].result : bundle.variables[VariableId{id}].type;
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

Playthrough::Playthrough(const Model& model)
    : model_(&model), state_(model.first_state), started_(model.bundle.entries.size(), false) {
    if (model.grafted) {
        before_.emplace_back(model.grafted->past.old);
    }
}

SpotId Playthrough::spot() const {
    const SpotId spot = now().model_->spot_of(state().stack, state().arguments);
    return is_before_patch() && spot != none<SpotId> ? following(model_->start, raw(spot)) : spot;
}

bool Playthrough::is_over() const {
    return now().has_strayed_ || (!is_before_patch() && state_.stack.empty() &&
                                  std::find(started_.begin(), started_.end(), false) == started_.end());
}

std::size_t Playthrough::bytes() const {
    return (is_before_patch() ? now().bytes() : 0) + 400 + state_.variables.size() * sizeof(Value) +
           state_.locals.items().size() * 48 +
           (state_.visits.items().size() + state_.spent.items().size() + state_.stack.size()) * 12 +
           state_.seen.size() * 4 + started_.size() / 8 + settled_.size() * 120 + state_.picks.items().size() * 12 +
           (state_.positions.items().size() + state_.arguments.size()) * 100;
}

void Playthrough::begin_run(Decider& decider) {
    std::vector<std::uint32_t> open;
    for (std::uint32_t index = 0; index < started_.size(); ++index) {
        if (!started_[index]) {
            open.push_back(index);
        }
    }
    const std::size_t picked = decider.pick(open, true);
    if (picked == open.size()) {
        history_.add({Move::Is::Start, raw(saving)});
        ticks_ = picked_at_ = 0;
        return;
    }
    const std::uint32_t index = open[picked];
    started_[index] = model_->bundle.entries[index].once;
    if (std::ranges::count(begun_, index) > 0) {
        is_rerun_ = true;
    } else if (model_->slots.find(Slot::Is::Begun, none<InstanceId>, index) != none<SlotId>) {
        begun_.push_back(index);
    }
    start(model_->bundle, state_, model_->bundle.entries[index].link);
    history_.add({Move::Is::Start, index});
    ticks_ = picked_at_ = 0;
}

/// The runtime does not say which members of a random group were open, nor which member faulted. Gives that one.
StepId Playthrough::scan_group(const Frame& frame, Host& host, std::vector<Offer>& open) const {
    const Bundle& bundle = model_->bundle;
    const auto holds = [&](InstanceId instance, StepId id, const Arguments* arguments) {
        const CodeId guard = bundle.steps[id].guard;
        return state_.spent.find(instance, id) == nullptr &&
               (guard == none<CodeId> ||
                as<bool>(WordingMaker(bundle, state_, host, arguments).plain_values(guard, instance).back()));
    };
    std::vector<plotc::Turn> turns;
    for (const StepId id : members_of(bundle, frame.step)) {
        const Step& member = bundle.steps[id];
        try {
            if (!holds(frame.instance, id, nullptr)) {
                continue;
            }
            Offer offer{id};
            if (member.follows_link()) {
                const std::vector<Value> values = evaluate(bundle, state_, host, member.operands, frame.instance);
                offer.target = as<Link>(values.front());
                offer.arguments = bind_arguments(bundle, state_, offer.target, {{values.begin() + 1, values.end()}});
            }
            const Opening opening = offer.target.is_place() ? opening_of(bundle, offer.target.node) : Opening{};
            if (member.action == Action::LinkOption && opening.line == none<StepId>) {
                return id;
            }
            if (opening.guard != none<StepId> && !holds(offer.target.instance, opening.guard, &offer.arguments)) {
                continue;
            }
            if (member.action == Action::Option) {
                render_line(bundle, state_, host, {member, frame.instance}, turns);
            } else if (member.action == Action::LinkOption) {
                render_line(bundle, state_, host, {bundle.steps[opening.line], offer.target.instance, &offer.arguments},
                            turns);
            }
            open.push_back(std::move(offer));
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
    turn.member = index == open.size() ? saving : StepId{open[index]};
    history_.add({Move::Is::Choose, raw(turn.member), static_cast<std::int32_t>(index), ticks_});
    if (turn.member != saving) {
        choose(model_->bundle, state_, index);
    }
    picked_at_ = ticks_;
}

void Playthrough::offer_to_stop(const Site& site, Decider& decider, Turn& turn) {
    turn.doubtful_command = site.stops == Site::Stops::Unknown ? site.frame.step : none<StepId>;
    if (site.stops < Site::Stops::Granted || state_.stack.empty() ||
        !decider.breaks_in(Move::Is::Stop, steps_since_pick())) {
        return;
    }
    history_.add({Move::Is::Stop, steps_since_pick(), true, ticks_});
    state_.stack.clear();
    state_.arguments.clear();
    if (site.stops == Site::Stops::Yes) {
        turn.goals.push_back({Goal::Is::EndsRun, site.frame.step});
    }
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

/// Settling an extern when it is first read is the same as the game setting it when it last had control.
void Playthrough::settle_externs(std::span<const SlotId> reads, Game& game) {
    for (const SlotId id : reads) {
        if (const Slot& slot = model_->slots[id]; slot.is == Slot::Is::Extern && !settled_.contains({false, slot.id})) {
            const Value& value = state_.variables[VariableId{slot.id}] = game.settle({false, slot.id});
            history_.add({Move::Is::Set, slot.id, value, ticks_});
        }
    }
}

/// The fault has ended the run, but the menu is looked at as it was.
StepId Playthrough::find_faulty_option(const Frame& menu, std::vector<Arguments> arguments, Game& game) {
    std::vector<Offer> open;
    state_.stack.assign(1, menu);
    state_.arguments = std::move(arguments);
    const StepId culprit = scan_group(menu, game, open);
    state_.stack.clear();
    state_.arguments.clear();
    return culprit;
}

void Playthrough::note_choice(const Frame& group, std::vector<Offer> open, const Game& game, Turn& turn) const {
    // In an ordered group, a choice counts as open only once it has had its turn.
    std::erase_if(open, [&](const Offer& offer) {
        const std::int32_t* pick = state_.picks.find(group.instance, offer.step);
        return model_->bundle.steps[group.step].order() != Order::Random && (pick == nullptr || *pick != PickedLast);
    });
    turn.member = open.at(open.size() == 1 ? 0 : game.last_roll()).step;
    for (const Offer& offer : open) {
        note_member(offer, turn);
    }
}

void Playthrough::keep_assigned_input(const Step& assignment) {
    const auto is_games = [&](std::uint32_t member) {
        return model_->slots.find(Slot::Is::Extern, none<InstanceId>, assignment.subject, {}, member) != none<SlotId>;
    };
    if (is_games(no_member) || is_games(0)) {
        // What a script gives one of the game's variables lasts until the game has control.
        settled_.insert_or_assign({false, assignment.subject}, state_.variables[assignment.variable()]);
    }
}

Turn Playthrough::advance(Decider& decider) {
    if (is_before_patch()) {
        return advance_before_patch(decider);
    }
    if (state_.stack.empty()) {
        begin_run(decider);
        note_arrival();
        return {{}, none<StepId>, true};
    }
    const Frame here = state_.stack.back();
    const Step& current = model_->bundle.steps[here.step];
    const Site& site = *model_->site_in(state_);
    const std::size_t depth = state_.stack.size();
    Game game(*this, decider);
    settle_externs(site.reads, game);
    for (const Condition& condition : model_->conditions) {
        settle_externs(condition.reads, game);
    }
    std::vector<Offer> open;
    StepId culprit = current.action == Action::Select ? scan_group(here, game, open) : here.step;
    std::vector<Arguments> arguments;
    if (current.action == Action::Menu && state_.arguments.size() == depth) {
        arguments.push_back(state_.arguments.back());
    }
    game.rewind(true);
    const std::optional<Event> event = step(model_->bundle, state_, game);
    Turn turn{{{Goal::Is::Runs, here.step}}, none<StepId>, event.has_value(), site.may_end};
    if (event && std::holds_alternative<Faulted>(*event)) {
        game.rewind(false);
        culprit = current.action == Action::Menu ? find_faulty_option(here, std::move(arguments), game) : culprit;
        turn.goals = {{Goal::Is::Faults, culprit}};
        turn.fault = std::get<Faulted>(*event).message;
    } else if (current.action == Action::Menu && event) {
        test_conditions(decider, turn);
        take_option(decider, turn);
    } else if (current.action == Action::Menu &&
               model_->story.steps[here.step].origin != StepSource::Origin::GroupWithElse) {
        turn.goals.push_back({Goal::Is::IsEmpty, here.step});
    } else if (current.action == Action::Branch && state_.stack.back().step == current.next) {
        turn.goals.push_back({Goal::Is::Opens, here.step});
    } else if (!open.empty()) {
        note_choice(here, std::move(open), game, turn);
    }
    if (event && std::holds_alternative<Ended>(*event)) {
        turn.goals.push_back({Goal::Is::EndsRun, here.step});
    }
    if (conventions_of(model_->bundle, here.node).leaves_game_unstated) {
        finish_yarn_step(site, depth, turn);
    }
    offer_to_stop(site, decider, turn);
    if (current.action == Action::Set) {
        keep_assigned_input(current);
    }
    if (current.action == Action::Line || state_.stack.empty()) {
        test_conditions(decider, turn);
    }
    note_arrival();
    if (event) {
        settled_.clear();
        answered_.clear();
    }
    ++ticks_;
    return turn;
}

} // namespace plotc::verify
