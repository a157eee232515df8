#include "plotc/interpreter.hpp"

#include "runtime/lines.hpp"
#include "runtime/order.hpp"
#include "runtime/yarn_events.hpp"

namespace plotc {
namespace {

void count_up(std::int32_t& count) { count += count < std::numeric_limits<std::int32_t>::max() ? 1 : 0; }

void leave_node(State& state) {
    count_up(state.visits.at(state.stack.back().instance, state.stack.back().node));
    state.stack.pop_back();
    state.arguments.resize(std::min(state.arguments.size(), state.stack.size()));
}

void spend(const Bundle& bundle, State& state, InstanceId instance, StepId id) {
    if (id != none<StepId> && bundle.steps[id].once) {
        state.spent.at(instance, id) = true;
    }
}

void mark_seen(const Bundle& bundle, State& state, StepId id) {
    if (bundle.steps[id].watched && !std::ranges::binary_search(state.seen, id)) {
        state.seen.insert(std::ranges::lower_bound(state.seen, id), id);
    }
}

void enter(const Bundle& bundle, State& state, Link link, Arguments&& arguments) {
    if (!arguments.values.empty()) {
        state.arguments.resize(state.stack.size());
        state.arguments.push_back(std::move(arguments));
    }
    state.stack.push_back({link.instance, link.node, bundle.nodes[link.node].steps.first});
}

/// Goes to the offer's target, past the guard that it starts with, which was tested already.
void enter_past_guard(const Bundle& bundle, State& state, Offer& offer) {
    const Link link = offer.target;
    leave_node(state);
    enter(bundle, state, link, std::move(offer.arguments));
    if (const StepId guard = opening_of(bundle, link.node).guard; guard != none<StepId>) {
        spend(bundle, state, link.instance, guard);
        mark_seen(bundle, state, guard);
        state.stack.back().step = bundle.steps[guard].next;
    }
}

class Stepper {
  public:
    Stepper(const Bundle& bundle, State& state, Host& host)
        : bundle_(bundle), state_(state), host_(host), here_(state.stack.back()), step_(bundle.steps[here_.step]),
          dialect_(bundle.dialect_of(here_.node)) {}

    std::optional<Event> run() {
        switch (step_.action) {
        case Action::Line: return say();
        case Action::Command: return command();
        case Action::Set: assign(); break;
        case Action::Call:
            evaluate(bundle_, state_, host_, step_.operands, here_.instance);
            go(step_.next);
            break;
        case Action::Branch: branch(); break;
        case Action::Menu: return menu();
        case Action::Select: return select();
        case Action::Jump:
        case Action::Play: return follow_link();
        case Action::Return: return jump({none<InstanceId>, return_node});
        case Action::End: return jump({none<InstanceId>, end_node});
        case Action::Option:
        case Action::LinkOption:
        case Action::Choice:
        case Action::LinkChoice: throw Fault("flow ran into an option outside its menu");
        }
        return std::nullopt;
    }

  private:
    void go(StepId next) { state_.stack.back().step = next; }

    /// Gives `offer` the link of its step, with the arguments as they are written.
    void evaluate_link(Offer& offer, Host& host) const {
        Worded result =
            WordingMaker(bundle_, state_, host).evaluate(bundle_.steps[offer.step].operands, here_.instance);
        offer.target = as<Link>(result.values.front());
        offer.turns = std::move(result.turns);
        if (result.values.size() > 1 ||
            (offer.target.is_place() && !bundle_.nodes[offer.target.node].parameters.empty())) {
            result.values.erase(result.values.begin());
            result.wordings.erase(result.wordings.begin(), result.wordings.begin() + (result.wordings.empty() ? 0 : 1));
            offer.arguments =
                bind_arguments(bundle_, state_, offer.target, {std::move(result.values), std::move(result.wordings)});
        }
    }

    /// The guard may be there to keep the arguments from faulting, as in `* [if n > 0] -> share(12 / n)`.
    void evaluate_locked_link(Offer& offer) const {
        const Instruction& first = bundle_.code[bundle_.steps[offer.step].operands];
        try {
            WithoutDice without_dice(host_);
            evaluate_link(offer, without_dice);
        } catch (const Fault&) {
            if (first.op == Op::Link) {
                offer.target =
                    as<Link>(settle_link(bundle_, state_, here_.instance, Link{InstanceId{first.b}, NodeId{first.a}}));
            } else if (!offer.target.is_place()) {
                throw;
            }
        }
    }

    std::optional<Event> follow_link() {
        Offer way{here_.step};
        evaluate_link(way, host_);
        take_turns(bundle_, state_, way.turns);
        return step_.action == Action::Jump ? jump(way.target, std::move(way.arguments))
                                            : play(way.target, std::move(way.arguments));
    }

    bool is_spent(InstanceId instance, StepId id) const {
        return id != none<StepId> && bundle_.steps[id].once && state_.spent.find(instance, id) != nullptr;
    }

    /// `arguments` are for a guard that is borrowed from another node.
    bool holds(InstanceId instance, StepId id, const Arguments* arguments = nullptr) const {
        if (id == none<StepId>) {
            return true;
        }
        const CodeId guard = bundle_.steps[id].guard;
        return !is_spent(instance, id) &&
               (guard == none<CodeId> ||
                as<bool>(WordingMaker(bundle_, state_, host_, arguments).plain_values(guard, instance).back()));
    }

    Event say() {
        std::vector<Turn> turns;
        host_.before_line();
        Line line = render_line(bundle_, state_, host_, {step_, here_.instance}, turns);
        host_.before_marking(here_.step, turns);
        take_turns(bundle_, state_, turns);
        mark_seen(bundle_, state_, here_.step);
        state_.last = here_.step;
        go(step_.next);
        return line;
    }

    Event command() {
        const Signature& signature = bundle_.commands[step_.command()];
        const WordingMaker wording_maker(bundle_, state_, host_);
        Worded written = wording_maker.evaluate(step_.operands, here_.instance);
        Command event{step_.command(), bundle_.spell(step_.id), signature.name, std::move(written.values)};
        for (std::uint32_t i = 0; i < event.arguments.size(); ++i) {
            const Parameter& parameter = signature.parameters[i];
            Value& argument = event.arguments[i];
            SharedWording wording = written.wording(i);
            if (const Value* given = scene_value(bundle_, state_, here_.instance, here_.step, i)) {
                argument = settle_link(bundle_, state_, here_.instance, *given);
                wording = nullptr;
            } else if (const Override* changed =
                           bundle_.find_override(base_of(bundle_, state_, here_.instance), here_.step, i)) {
                Worded result = wording_maker.evaluate(changed->value, here_.instance);
                argument = std::move(result.values.back());
                wording = result.wording(0);
            }
            argument = fit(bundle_, std::move(argument), parameter.type, parameter.name);
            if (wording_maker.is_on()) {
                const bool is_words = parameter.type.kind == Kind::Text || parameter.type.kind == Kind::String;
                event.wordings.push_back(is_words ? wording_maker.shown(argument, wording, here_.instance) : nullptr);
            }
            if (parameter.type.kind == Kind::Text) {
                argument = to_text(bundle_, argument);
            }
        }
        if (signature.name.empty()) {
            split_text_command(event);
        }
        if (step_.annotation != none<AnnotationId>) {
            event.tags = bundle_.annotations[step_.annotation].tags;
        }
        take_turns(bundle_, state_, written.turns);
        mark_seen(bundle_, state_, here_.step);
        state_.last = here_.step;
        go(step_.next);
        return event;
    }

    void assign() {
        const Variable& variable = bundle_.variables[step_.variable()];
        const WordingMaker wording_maker(bundle_, state_, host_);
        Worded result = wording_maker.evaluate(step_.operands, here_.instance);
        Value value = fit(bundle_, std::move(result.values.back()), variable.type, variable.name);
        const bool is_local = variable.storage == Storage::Local;
        if (wording_maker.is_on() && std::holds_alternative<std::string>(value)) {
            state_.wordings.at(is_local ? here_.instance : none<InstanceId>, step_.variable()) = result.wording(0);
        }
        (is_local ? state_.locals.at(here_.instance, step_.variable()) : state_.variables[step_.variable()]) =
            std::move(value);
        if (!is_local) {
            host_.after_assigning(step_.variable());
        }
        take_turns(bundle_, state_, result.turns);
        go(step_.next);
    }

    void branch() {
        const bool taken = holds(here_.instance, here_.step);
        if (taken) {
            mark_seen(bundle_, state_, here_.step);
            spend(bundle_, state_, here_.instance, here_.step);
        }
        go(taken ? step_.next : step_.other);
    }

    void offer_option(StepId id, Menu& menu) {
        const Step& option = bundle_.steps[id];
        Offer offer{id};
        bool open = holds(here_.instance, id);
        Opening borrowed;
        if (option.action == Action::LinkOption) {
            open ? evaluate_link(offer, host_) : evaluate_locked_link(offer);
            borrowed = offer.target.is_place() ? opening_of(bundle_, offer.target.node) : Opening{};
            if (borrowed.line == none<StepId>) {
                throw Fault("an option is made of `" + bundle_.spell(offer.target) + "`, which starts with no line");
            }
            open = open && holds(offer.target.instance, borrowed.guard, &offer.arguments);
        }
        const bool is_borrowed = borrowed.line != none<StepId>;
        const LineSite site = is_borrowed
                                  ? LineSite{bundle_.steps[borrowed.line], offer.target.instance, &offer.arguments}
                                  : LineSite{option, here_.instance};
        Line line =
            open ? render_line(bundle_, state_, host_, site, offer.turns) : render_locked(bundle_, state_, host_, site);
        if (is_borrowed && option.annotation != none<AnnotationId>) {
            const std::vector<std::string>& own_tags = bundle_.annotations[option.annotation].tags;
            line.tags.insert(line.tags.end(), own_tags.begin(), own_tags.end());
        }
        line.spent = !open && (is_spent(here_.instance, id) || is_spent(site.instance, borrowed.guard));
        line.position = static_cast<std::uint32_t>(menu.options.size() + menu.locked.size());
        (open ? menu.options : menu.locked).push_back(std::move(line));
        if (open) {
            state_.offered.push_back(std::move(offer));
        }
    }

    std::optional<Event> menu() {
        if (std::exchange(state_.has_shown_locked_menu, false)) {
            go(step_.other);
            return std::nullopt;
        }
        Menu event;
        host_.before_menu();
        state_.offered.clear();
        for (StepId id = step_.next; id != none<StepId>; id = bundle_.steps[id].other) {
            offer_option(id, event);
        }
        if (event.options.empty() && (!dialect_.shows_locked_menus || state_.is_strict)) {
            go(step_.other);
            return std::nullopt;
        }
        state_.has_shown_locked_menu = event.options.empty();
        state_.last = here_.step;
        return event;
    }

    std::optional<Event> select() {
        std::vector<Offer> open;
        for (StepId id = step_.next; id != none<StepId>; id = bundle_.steps[id].other) {
            if (!holds(here_.instance, id)) {
                continue;
            }
            Offer offer{id};
            if (bundle_.steps[id].action == Action::LinkChoice) {
                evaluate_link(offer, host_);
            }
            if (const Link target = offer.target;
                !target.is_place() ||
                holds(target.instance, opening_of(bundle_, target.node).guard, &offer.arguments)) {
                open.push_back(std::move(offer));
            }
        }
        if (open.empty()) {
            go(step_.other);
            return std::nullopt;
        }
        if (dialect_.picks_by_saliency) {
            keep_most_salient(bundle_, state_, here_.instance, open);
        }
        keep_next_in_order(bundle_, state_, here_.instance, step_, open);
        const auto last = static_cast<std::int32_t>(open.size() - 1);
        Offer& picked = open.at(last == 0 ? 0 : static_cast<std::size_t>(host_.random(0, last)));
        note_pick(bundle_, state_, here_.instance, step_, picked.step);
        take_turns(bundle_, state_, picked.turns);
        if (dialect_.picks_by_saliency && counts_picks(state_.saliency)) {
            count_up(state_.picks.at(here_.instance, picked.step));
        }
        spend(bundle_, state_, here_.instance, picked.step);
        mark_seen(bundle_, state_, picked.step);
        if (bundle_.steps[picked.step].action == Action::Choice) {
            go(bundle_.steps[picked.step].next);
        } else if (picked.target.is_place()) {
            enter_past_guard(bundle_, state_, picked);
        } else {
            return jump(picked.target);
        }
        return std::nullopt;
    }

    std::optional<Event> jump(Link link, Arguments&& arguments = {}) {
        const bool ends_plays = link.node == end_node || (dialect_.jump_ends_plays && link.is_place());
        do {
            leave_node(state_);
        } while (ends_plays && !state_.stack.empty());
        if (link.is_place()) {
            enter(bundle_, state_, link, std::move(arguments));
            return std::nullopt;
        }
        if (state_.stack.empty()) {
            return Ended{};
        }
        go(bundle_.steps[state_.stack.back().step].next);
        return std::nullopt;
    }

    std::optional<Event> play(Link link, Arguments&& arguments) {
        mark_seen(bundle_, state_, here_.step);
        if (link.node == end_node) {
            return jump(link);
        }
        if (link.node == return_node) {
            go(step_.next);
        } else if (state_.stack.size() > max_nested_plays) {
            throw Fault("more than 256 `Play`s are nested");
        } else {
            enter(bundle_, state_, link, std::move(arguments));
        }
        return std::nullopt;
    }

    const Bundle& bundle_;
    State& state_;
    Host& host_;
    const Frame here_;
    const Step& step_;
    const GraphDialect& dialect_;
};

Event abandon_run(State& state, const std::string& message, Frame place) {
    state.stack.clear();
    state.arguments.clear();
    state.offered.clear();
    return Faulted{message, place};
}

} // namespace

Opening opening_of(const Bundle& bundle, NodeId node) {
    Opening opening;
    StepId first = bundle.nodes[node].steps.first;
    if (bundle.steps[first].action == Action::Branch) {
        opening.guard = std::exchange(first, bundle.steps[first].next);
    }
    if (bundle.steps[first].action == Action::Line) {
        opening.line = first;
    }
    return opening;
}

State initial_state(const Bundle& bundle) {
    State state;
    const State nothing;
    NoHost host;
    for (const Variable& variable : bundle.variables) {
        const bool stored = variable.storage == Storage::Var || variable.storage == Storage::Driven;
        state.variables.add(stored
                                ? fit(bundle, evaluate(bundle, nothing, host, variable.value, none<InstanceId>).back(),
                                      variable.type, variable.name)
                                : zero_of(variable.type));
    }
    return state;
}

void start(const Bundle& bundle, State& state, Link link, Arguments arguments) {
    arguments = bind_arguments(bundle, state, link, std::move(arguments));
    state.offered.clear();
    state.last = none<StepId>;
    state.has_shown_locked_menu = false;
    state.stack.clear();
    state.arguments.clear();
    enter(bundle, state, link, std::move(arguments));
}

std::optional<Event> step(const Bundle& bundle, State& state, Host& host) {
    if (state.stack.empty()) {
        return Ended{};
    }
    const Frame place = state.stack.back();
    try {
        return Stepper(bundle, state, host).run();
    } catch (const Fault& fault) {
        return abandon_run(state, fault.what(), place);
    }
}

Event advance(const Bundle& bundle, State& state, Host& host) {
    for (std::uint32_t count = 0; count < max_silent_steps; ++count) {
        if (std::optional<Event> event = step(bundle, state, host)) {
            return std::move(*event);
        }
    }
    return abandon_run(state, "a million steps ran with no line, option or command: the story is in a loop",
                       state.stack.back());
}

void choose(const Bundle& bundle, State& state, std::size_t index) {
    if (index >= state.offered.size()) {
        throw std::out_of_range("no waiting menu has option " + std::to_string(index));
    }
    Offer chosen = std::move(state.offered[index]);
    state.offered.clear();
    take_turns(bundle, state, chosen.turns);
    spend(bundle, state, state.stack.back().instance, chosen.step);
    mark_seen(bundle, state, chosen.step);
    StepId shown = chosen.step;
    if (chosen.target.is_place()) {
        enter_past_guard(bundle, state, chosen);
        shown = state.stack.back().step;
        mark_seen(bundle, state, shown);
    }
    state.last = shown;
    state.stack.back().step = bundle.steps[shown].next;
}

} // namespace plotc
