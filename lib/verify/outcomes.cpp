// What each kind of step can do, and when.
#include "verify/model.hpp"

namespace plotc::verify {
namespace {

using Flow = Outcome::Flow;

class OutcomeMaker {
  public:
    OutcomeMaker(Model& model, FormulaBuilder& formulas, const Frame& frame, BindingId binding)
        : model_(model), bundle_(model.bundle), terms_(model.terms), formulas_(formulas), here_(frame),
          binding_(binding), step_(bundle_.steps[frame.step]) {
        formulas.node_arguments = arguments_at(model, formulas, frame, binding);
    }

    std::vector<Outcome> make() {
        if (is_computed_link(bundle_, step_) && bundle_.code[step_.operands].op != Op::Argument) {
            follow_title();
        } else {
            Outcome outcome = last_outcome();
            move_forms(outcome);
            passing_.push_back(std::move(outcome));
        }
        for (Outcome& passing : passing_) {
            passing.guard = terms_.both(passing.guard, sound_);
            passing.goals.push_back({Goal::Is::Runs, here_.step});
            all_.push_back(std::move(passing));
        }
        std::erase_if(all_, [](const Outcome& one) { return one.guard == never; });
        return std::move(all_);
    }

  private:
    struct Way {
        Link link;
        Entrance entrance;
    };

    Outcome last_outcome() {
        Outcome outcome = going_to(step_.next);
        switch (step_.action) {
        case Action::Line:
        case Action::Command:
            fault_if(step_.action == Action::Line ? line_fault(step_, here_.instance) : command_fault(), here_.step);
            outcome.yields = true;
            mark_seen(outcome, here_.step);
            break;
        case Action::Set: assign(outcome); break;
        case Action::Call: fault_if(formulas_.fault_of(step_.operands, here_.instance), here_.step); break;
        case Action::Branch: branch(outcome); break;
        case Action::Menu:
        case Action::Select: outcome = group(); break;
        case Action::Jump: follow(outcome, link_of(here_.step, always), Flow::Jump); break;
        case Action::Play:
            mark_seen(outcome, here_.step);
            if (const Way way = link_of(here_.step, always); way.link.node != return_node) {
                follow(outcome, way, Flow::Play);
            }
            break;
        case Action::End: outcome.flow = Flow::End; break;
        case Action::Return: outcome.flow = Flow::Return; break;
        case Action::Option:
        case Action::LinkOption:
        case Action::Choice:
        case Action::LinkChoice:
            outcome.flow = Flow::Fault; // The runtime faults if flow runs into one outside its group.
        }
        return outcome;
    }

    void follow_title() {
        const Formula title = formulas_.translate(step_.operands, here_.instance).back();
        fault_if(title.fault, here_.step);
        std::vector<TermId> named;
        for (const NodeId node : model_.titles.at(&bundle_.last_instruction(step_.operands))) {
            Outcome& outcome = passing_.emplace_back();
            named.push_back(outcome.guard = formulas_.is_title_of(title.value, node));
            follow(outcome, {{here_.instance, node}}, step_.action == Action::Jump ? Flow::Jump : Flow::Play);
        }
        // Each guard above rules this fault out already.
        const TermId was_sound = sound_;
        fault_if(terms_.negation(terms_.any_of(std::move(named))), here_.step);
        sound_ = was_sound;
    }

    Outcome going_to(StepId next) const { return {.to = {here_.instance, here_.node, next}, .binding = binding_}; }

    void follow(Outcome& outcome, const Way& way, Flow flow) const {
        if (way.entrance.fault == always) {
            outcome.guard = never;
        } else if (way.link.is_place()) {
            outcome.flow = flow;
            outcome.to = frame_at_start(bundle_, way.link);
            outcome.binding = way.entrance.binding;
            append(outcome.effects, std::vector(way.entrance.effects));
        } else {
            outcome.flow = way.link.node == end_node ? Flow::End : Flow::Return;
        }
    }

    /// Translates code whose varying text moves on.
    std::vector<Formula> show(CodeId code, InstanceId instance) {
        std::vector<Formula> values = formulas_.translate(code, instance);
        std::ranges::transform(values, std::back_inserter(shown_), &Formula::value);
        return values;
    }

    /// Whether a form moves on depends on which part it lies in, and so on any value beside it.
    void move_forms(Outcome& outcome) {
        const std::vector<TermId> shown = std::exchange(shown_, {});
        TermId moved = none<TermId>;
        for (const SlotId slot : bundle_.forms.empty() ? std::vector<SlotId>() : terms_.reads(shown)) {
            if (model_.slots[slot].is == Slot::Is::Position) {
                moved = moved == none<TermId> ? terms_.opaque_of(Kind::String, shown) : moved;
                outcome.effects.push_back({slot, moved});
            }
        }
    }

    void fault_if(TermId condition, StepId culprit) {
        if (condition != never) {
            all_.push_back(
                {.guard = terms_.both(sound_, condition), .flow = Flow::Fault, .goals = {{Goal::Is::Faults, culprit}}});
            sound_ = terms_.both(sound_, terms_.negation(condition));
        }
    }

    /// Its arguments are worked out only if `tested` holds.
    Way link_of(StepId id, TermId tested) {
        const std::vector<Formula> values = show(bundle_.steps[id].operands, here_.instance);
        const std::optional<Value>& link = values.front().constant;
        if (!link && values.front().fault != always) {
            throw TooLarge("one of its links is not known in advance");
        }
        Way way =
            link ? Way{as<Link>(*link), enter(model_, formulas_, as<Link>(*link), {values.begin() + 1, values.end()})}
                 : Way{{}, {.fault = always}};
        fault_if(terms_.both(tested, way.entrance.fault), id);
        return way;
    }

    void mark_seen(Outcome& outcome, StepId id) {
        if (bundle_.steps[id].watched) {
            outcome.effects.push_back({model_.slots.mark(Slot::Is::Seen, none<InstanceId>, raw(id)), always});
        }
    }

    void take(Outcome& outcome, InstanceId instance, StepId id) {
        mark_seen(outcome, id);
        outcome.goals.push_back({Goal::Is::Opens, id});
        if (bundle_.steps[id].once) {
            outcome.effects.push_back({model_.slots.mark(Slot::Is::Once, instance, raw(id)), always});
            outcome.spends = true;
        }
    }

    /// Whether the guard of `id` holds, which is tested only if `tested` does.
    TermId holds(InstanceId instance, StepId id, TermId tested, StepId culprit) {
        const Step& step = bundle_.steps[id];
        if (step.once) {
            tested =
                terms_.both(tested, terms_.negation(terms_.read(model_.slots.mark(Slot::Is::Once, instance, raw(id)))));
        }
        if (step.guard == none<CodeId>) {
            return tested;
        }
        const Formula guard = formulas_.translate(step.guard, instance).back();
        fault_if(terms_.both(tested, guard.fault), culprit);
        return terms_.both(tested, guard.value);
    }

    TermId line_fault(const Step& line, InstanceId instance) {
        std::vector<TermId> faults{formulas_.fault_of(show(line.operands, instance))};
        if (line.speaker() != none<SpeakerId>) {
            faults.push_back(formulas_.fault_of(show(bundle_.speakers[line.speaker()].shown_name, instance)));
        }
        if (line.annotation != none<AnnotationId>) {
            faults.push_back(formulas_.fault_of(show(bundle_.annotations[line.annotation].direction, instance)));
        }
        return terms_.any_of(std::move(faults));
    }

    TermId command_fault() {
        std::vector<Formula> arguments = show(step_.operands, here_.instance);
        std::vector<TermId> faults;
        for (std::uint32_t i = 0; i < arguments.size(); ++i) {
            if (const Override* changed = bundle_.find_override(here_.instance, here_.step, i)) {
                faults.push_back(arguments[i].fault);
                arguments[i] = show(changed->value, here_.instance).back();
            }
            faults.push_back(
                formulas_.fitted(arguments[i], bundle_.commands[step_.command()].parameters[i].type).fault);
        }
        return terms_.any_of(std::move(faults));
    }

    void assign(Outcome& outcome) {
        const Formula value =
            formulas_.fitted(show(step_.operands, here_.instance).back(), bundle_.variables[step_.variable()].type);
        fault_if(value.fault, here_.step);
        if (value.members) {
            assign_cases(outcome, *value.members);
            return;
        }
        const SlotId slot = model_.slots.variable(step_.variable(), here_.instance);
        outcome.effects.push_back(
            {slot, formulas_.stored_in(slot, value), value.extension && value.extension->slot == slot});
    }

    void assign_cases(Outcome& outcome, const std::vector<TermId>& members) {
        const Formula held = formulas_.variable(step_.variable(), here_.instance);
        for (std::size_t i = 0; i < members.size(); ++i) {
            // A set of the game's is settled as a whole, so all of it must count as read.
            const SlotId slot = terms_[(*held.members)[i]].slot;
            if (members[i] != (*held.members)[i] || model_.slots[slot].is_input()) {
                outcome.effects.push_back({slot, members[i]});
            }
        }
    }

    void branch(Outcome& taken) {
        taken.guard = holds(here_.instance, here_.step, always, here_.step);
        take(taken, here_.instance, here_.step);
        passing_.push_back(going_to(step_.other));
        passing_.back().guard = terms_.negation(taken.guard);
    }

    Outcome member(StepId id) {
        const Step& step = bundle_.steps[id];
        Outcome outcome = going_to(step.next);
        outcome.member = id;
        outcome.yields = step_.action == Action::Menu;
        outcome.guard = holds(here_.instance, id, always, id);
        take(outcome, here_.instance, id);
        if (step.action == Action::Option) {
            fault_if(terms_.both(outcome.guard, line_fault(step, here_.instance)), id);
        }
        if (step.action == Action::Option || step.action == Action::Choice) {
            return outcome;
        }
        const Way way = link_of(id, outcome.guard);
        const Link link = way.link;
        follow(outcome, way, Flow::Jump);
        if (way.entrance.fault == always) {
            return outcome;
        }
        std::vector<Formula> own_arguments = std::exchange(formulas_.node_arguments, way.entrance.arguments);
        const Opening opening = link.is_place() ? opening_of(bundle_, link.node) : Opening{};
        if (opening.guard != none<StepId>) {
            outcome.guard = holds(link.instance, opening.guard, outcome.guard, id);
            take(outcome, link.instance, opening.guard);
            outcome.to.step = bundle_.steps[opening.guard].next;
        }
        if (step.action == Action::LinkOption && opening.line == none<StepId>) {
            fault_if(always, id);
        } else if (step.action == Action::LinkOption) {
            fault_if(terms_.both(outcome.guard, line_fault(bundle_.steps[opening.line], link.instance)), id);
            mark_seen(outcome, opening.line);
            outcome.goals.push_back({Goal::Is::Runs, opening.line});
            outcome.to.step = bundle_.steps[opening.line].next;
        }
        formulas_.node_arguments = std::move(own_arguments);
        return outcome;
    }

    /// Adds the members, and gives what happens when none is open.
    Outcome group() {
        std::vector<TermId> open;
        for (StepId id = step_.next; id != none<StepId>; id = bundle_.steps[id].other) {
            passing_.push_back(member(id));
            move_forms(passing_.back());
            open.push_back(passing_.back().guard);
        }
        if (step_.order() != Order::Random) {
            passing_ = in_order(model_, here_, std::move(passing_));
        }
        Outcome skipped = going_to(step_.other);
        skipped.guard = terms_.negation(terms_.any_of(std::move(open)));
        if (step_.action == Action::Menu &&
            model_.story.steps[here_.step].origin != StepSource::Origin::GroupWithElse) {
            skipped.goals.push_back({Goal::Is::IsEmpty, here_.step});
        }
        return skipped;
    }

    Model& model_;
    const Bundle& bundle_;
    Terms& terms_;
    FormulaBuilder& formulas_;
    const Frame here_;
    const BindingId binding_;
    const Step& step_;
    TermId sound_ = always; ///< Nothing so far has faulted.
    std::vector<TermId> shown_;
    std::vector<Outcome> passing_;
    std::vector<Outcome> all_;
};

} // namespace

std::vector<Outcome> outcomes_at(Model& model, FormulaBuilder& formulas, const Frame& frame, BindingId binding) {
    return OutcomeMaker(model, formulas, frame, binding).make();
}

} // namespace plotc::verify
