// What each kind of step can do, and when.
#include "verify/model.hpp"

namespace plotc::verify {
namespace {

using Flow = Outcome::Flow;

class OutcomeMaker {
  public:
    OutcomeMaker(Model& model, FormulaBuilder& formulas, const Frame& frame)
        : model_(model), bundle_(model.bundle), terms_(model.terms), formulas_(formulas), here_(frame),
          step_(bundle_.steps[frame.step]) {}

    std::vector<Outcome> make() {
        if (is_computed_link(bundle_, step_)) {
            follow_title();
        } else {
            Outcome outcome = last_outcome();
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
        case Action::Jump: follow(outcome, link_of(here_.step), Flow::Jump); break;
        case Action::Play:
            mark_seen(outcome, here_.step);
            if (const Link link = link_of(here_.step); link.node != return_node) {
                follow(outcome, link, Flow::Play);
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
            follow(outcome, {here_.instance, node}, step_.action == Action::Jump ? Flow::Jump : Flow::Play);
        }
        // Each guard above rules this fault out already.
        const TermId was_sound = sound_;
        fault_if(terms_.negation(terms_.any_of(std::move(named))), here_.step);
        sound_ = was_sound;
    }

    Outcome going_to(StepId next) const { return {always, Flow::Next, {here_.instance, here_.node, next}}; }

    void follow(Outcome& outcome, Link link, Flow flow) const {
        if (link.is_place()) {
            outcome.flow = flow;
            outcome.to = frame_at_start(bundle_, link);
        } else {
            outcome.flow = link.node == end_node ? Flow::End : Flow::Return;
        }
    }

    void fault_if(TermId condition, StepId culprit) {
        if (condition != never) {
            all_.push_back(
                {.guard = terms_.both(sound_, condition), .flow = Flow::Fault, .goals = {{Goal::Is::Faults, culprit}}});
            sound_ = terms_.both(sound_, terms_.negation(condition));
        }
    }

    Link link_of(StepId id) {
        const std::optional<Link> link = model_.story.target_of(id, here_.instance);
        fault_if(link ? never : always, id);
        return link.value_or(Link{none<InstanceId>, end_node});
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
        std::vector<TermId> faults{formulas_.fault_of(line.operands, instance)};
        if (line.speaker() != none<SpeakerId>) {
            faults.push_back(formulas_.fault_of(bundle_.speakers[line.speaker()].shown_name, instance));
        }
        if (line.annotation != none<AnnotationId>) {
            faults.push_back(formulas_.fault_of(bundle_.annotations[line.annotation].direction, instance));
        }
        return terms_.any_of(std::move(faults));
    }

    TermId command_fault() {
        std::vector<Formula> arguments = formulas_.translate(step_.operands, here_.instance);
        std::vector<TermId> faults;
        for (std::uint32_t i = 0; i < arguments.size(); ++i) {
            if (const Override* changed = bundle_.find_override(here_.instance, here_.step, i)) {
                faults.push_back(arguments[i].fault);
                arguments[i] = formulas_.translate(changed->value, here_.instance).back();
            }
            faults.push_back(
                formulas_.fitted(arguments[i], bundle_.commands[step_.command()].parameters[i].type).fault);
        }
        return terms_.any_of(std::move(faults));
    }

    void assign(Outcome& outcome) {
        const Formula value = formulas_.fitted(formulas_.translate(step_.operands, here_.instance).back(),
                                               bundle_.variables[step_.variable()].type);
        fault_if(value.fault, here_.step);
        const SlotId slot = model_.slots.variable(step_.variable(), here_.instance);
        const bool is_whole = model_.slots[slot].type.kind == Kind::Int;
        outcome.effects.push_back({slot, is_whole ? terms_.as_whole(value.value) : value.value});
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
        const Link link = link_of(id);
        follow(outcome, link, Flow::Jump);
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
        return outcome;
    }

    /// Adds the members, and gives what happens when none is open.
    Outcome group() {
        std::vector<TermId> open;
        for (StepId id = step_.next; id != none<StepId>; id = bundle_.steps[id].other) {
            passing_.push_back(member(id));
            open.push_back(passing_.back().guard);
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
    const Step& step_;
    TermId sound_ = always; ///< Nothing so far has faulted.
    std::vector<Outcome> passing_;
    std::vector<Outcome> all_;
};

} // namespace

std::vector<Outcome> outcomes_at(Model& model, FormulaBuilder& formulas, const Frame& frame) {
    return OutcomeMaker(model, formulas, frame).make();
}

} // namespace plotc::verify
