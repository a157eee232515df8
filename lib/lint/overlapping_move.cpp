// overlapping-move. The cutscene clock is run from each entry, and then from each stage command or Play that no walk
// has passed, through links and played graphs, until something of unknown length comes.
//
// Guards are not evaluated, and two of them may exclude each other (`[if a]` move, `[if not a]` move), so an overlap is
// reported only if it hangs on at most one. New steps are free, and steps that are walked again are paid for from a
// budget in proportion to the story, which keeps the whole linear.
#include "flow/clock.hpp"
#include "flow/fixed_values.hpp"
#include "lint/lint.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

struct TimedWalk {
    struct Position {
        InstanceId instance;
        StepId step;
        std::uint32_t visit = 0; ///< Tells one Play of a graph from the next.
    };

    Clock clock;
    std::vector<Position> stack;
    bool may_fork = true;
    bool is_fork = false;
};

class OverlapFinder {
  public:
    OverlapFinder(const LintContext& context, Table<CommandId, CueKind> kinds, Diagnostics& diagnostics)
        : context_(context), bundle_(context.story.bundle), kinds_(std::move(kinds)), values_(bundle_),
          diagnostics_(diagnostics), walked_in_(bundle_.steps.size(), none<InstanceId>),
          reported_(bundle_.steps.size(), false), budget_(100'000 + 4 * bundle_.steps.size()) {}

    void run() {
        for (const Entry& entry : bundle_.entries) {
            start({Clock(true), {{entry.link.instance, bundle_.nodes[entry.link.node].steps.first}}});
        }
        for (const InstanceId id : bundle_.instances.ids()) {
            const Instance& instance = bundle_.instances[id];
            const bool is_graph = raw(id) == raw(instance.graph);
            if ((is_graph || (!instance.overrides.empty() && budget_ > 0)) && context_.story.can_start(id)) {
                for (const NodeId node : bundle_.graphs[instance.graph].nodes) {
                    start_within(id, bundle_.nodes[node].steps);
                    spend(is_graph ? 0 : bundle_.nodes[node].steps.size());
                }
            }
        }
    }

  private:
    /// What each walk may spend even when the budget is gone.
    static constexpr std::size_t allowance = 32;

    void spend(std::size_t cost) { budget_ -= std::min(budget_, cost); }

    bool afford(std::size_t cost) {
        spend(cost);
        spent_by_walk_ += cost;
        return budget_ > 0 || spent_by_walk_ <= allowance;
    }

    CueKind kind_of(const Step& step) const {
        return step.command() == none<CommandId> ? CueKind::GameCommand : kinds_[step.command()];
    }

    void start_within(InstanceId instance, IdRange<StepId> steps) {
        StepId guarded_until = steps.first;
        for (const StepId id : steps) {
            const Step& step = bundle_.steps[id];
            const bool may_move =
                step.action == Action::Play || (step.action == Action::Command && kind_of(step) < CueKind::Delay);
            if (may_move && walked_in_[id] != instance) {
                start({Clock(false), {{instance, id}}, id >= guarded_until});
            }
            // An arm lasts until every step in it has led out of it, which takes in the `[else]` arms.
            if (step.action == Action::Branch) {
                guarded_until = std::max(guarded_until, step.other);
            } else if (step.is_guarded()) {
                guarded_until = std::max(guarded_until, step.other == none<StepId> ? steps.stop : step.other);
            } else if (id < guarded_until && step.next != none<StepId>) {
                guarded_until = std::max(guarded_until, step.next);
            }
        }
    }

    void start(TimedWalk first) {
        spent_by_walk_ = 0;
        walks_.push_back(std::move(first));
        while (!walks_.empty()) {
            TimedWalk walk = std::move(walks_.back());
            walks_.pop_back();
            laps_.clear();
            while (!walk.stack.empty() && pay_for_step(walk) && take_step(walk)) {
            }
        }
    }

    bool pay_for_step(const TimedWalk& walk) {
        if (walk.is_fork) {
            return walk.clock.is_busy() && afford(1);
        }
        const TimedWalk::Position& here = walk.stack.back();
        return std::exchange(walked_in_[here.step], here.instance) == none<InstanceId> || afford(1);
    }

    /// False once the walk has nothing more to tell.
    bool take_step(TimedWalk& walk) {
        TimedWalk::Position& here = walk.stack.back();
        const Step& step = bundle_.steps[here.step];
        switch (step.action) {
        case Action::Set: here.step = step.next; return true;
        case Action::Line:
        case Action::Command: return perform(walk, std::exchange(here.step, step.next));
        case Action::Branch: return branch(walk);
        case Action::Select: fork_group(walk); return false;
        case Action::Return: walk.stack.pop_back(); return true;
        case Action::Jump:
        case Action::LinkChoice:
        case Action::Play: return follow_link(walk);
        default: return false;
        }
    }

    bool perform(TimedWalk& walk, StepId id) {
        const Step& step = bundle_.steps[id];
        const CueKind kind = step.action == Action::Line ? CueKind::Line : kind_of(step);
        if (kind >= CueKind::GameCommand) {
            walk.clock.run(kind, id);
            // A game's command may create actors too, after which numbers cannot be followed.
            return walk.clock.sees_whole_run() && !may_create_actors(step);
        }
        const Cue& cue = walk.clock.run(kind, id, values_.arguments_of(id, walk.stack.back().instance));
        if (cue.interrupts != Cue::nobody && !reported_[id]) {
            reported_[id] = true;
            report_overlap(walk.clock, cue);
        }
        return true;
    }

    bool may_create_actors(const Step& step) const {
        return step.action == Action::Command &&
               (step.command() == none<CommandId> || std::ranges::count(bundle_.commands[step.command()].parameters,
                                                                        ActorEffect::Creates, &Parameter::effect) > 0);
    }

    bool follow_link(TimedWalk& walk) {
        TimedWalk::Position& here = walk.stack.back();
        const Step& step = bundle_.steps[here.step];
        const std::optional<Link> target = context_.story.target_of(here.step, here.instance);
        // Two laps show all that a loop does to itself.
        if (!target || target->node == end_node || walk.stack.size() > max_nested_plays ||
            ++laps_[{here.visit, here.step}] > 2) {
            return false;
        }
        std::uint32_t visit = here.visit;
        if (step.action == Action::Play) {
            here.step = step.next;
            visit = ++visits_;
        } else {
            walk.stack.pop_back();
        }
        if (target->is_place()) {
            walk.stack.push_back({target->instance, bundle_.nodes[target->node].steps.first, visit});
        }
        return true;
    }

    bool branch(TimedWalk& walk) {
        TimedWalk::Position& here = walk.stack.back();
        const Step& step = bundle_.steps[here.step];
        const std::vector<std::optional<Value>> guard = values_.of(step.guard, here.instance);
        if (!step.once && guard.size() == 1 && guard.front() && std::holds_alternative<bool>(*guard.front())) {
            here.step = as<bool>(*guard.front()) ? step.next : step.other;
            return true;
        }
        if (step.is_guarded()) {
            fork(walk, step.next);
            fork(walk, step.other);
        }
        return false;
    }

    void fork_group(const TimedWalk& walk) {
        for (StepId id = bundle_.steps[walk.stack.back().step].next; id != none<StepId> && afford(1);
             id = bundle_.steps[id].other) {
            fork(walk, bundle_.steps[id].action == Action::Choice ? bundle_.steps[id].next : id);
        }
    }

    void fork(const TimedWalk& walk, StepId to) {
        if (walk.may_fork && walk.clock.is_busy() && afford(walk.clock.cues().size() / 4 + walk.stack.size())) {
            walks_.push_back({walk.clock, walk.stack, false, true});
            walks_.back().stack.back().step = to;
        }
    }

    void report_overlap(const Clock& clock, const Cue& cue) {
        const Cue& earlier = clock.cues()[cue.interrupts];
        const std::string& name = clock.performers()[cue.actor].name;
        const std::string who = name == "-1" ? "the main character" : fmt::format("`{}`", name);
        const std::string_view motion = cue.kind == CueKind::Move ? "move" : "turn";
        const std::string left = fmt::format("{}{} s", cue.kind == CueKind::Move ? "" : "at least ",
                                             spell_rounded(earlier.certain_end - cue.start));
        report(diagnostics_, Rule::OverlappingMove, context_.story.steps[cue.step].span,
               fmt::format("{0} starts a {1} while the last {1} has {2} to go", who, motion, left))
            .with_note(context_.story.steps[earlier.step].span,
                       earlier.step == cue.step ? "it is this same one, the time before"
                                                : fmt::format("this is the {} that is cut short", motion))
            .with_help(fmt::format("put `Await` before it, so that the first {} can finish", motion));
    }

    const LintContext& context_;
    const Bundle& bundle_;
    Table<CommandId, CueKind> kinds_;
    FixedValues values_;
    Diagnostics& diagnostics_;
    Table<StepId, InstanceId> walked_in_;
    Table<StepId, bool> reported_;
    std::vector<TimedWalk> walks_;
    std::map<std::pair<std::uint32_t, StepId>, int> laps_;
    std::uint32_t visits_ = 0;
    std::size_t budget_;
    std::size_t spent_by_walk_ = 0;
};

void check_overlapping_moves(const LintContext& context, Diagnostics& diagnostics) {
    const Bundle& bundle = context.story.bundle;
    Table<CommandId, CueKind> kinds = cue_kinds(bundle);
    // Every move names an actor, and there are far fewer of those than steps.
    const bool has_moves = std::ranges::any_of(context.story.uses, [&](const Use& use) {
        if (use.kind != Kind::Actor || use.step == none<StepId>) {
            return false;
        }
        const Step& step = bundle.steps[use.step];
        return step.action == Action::Command && step.command() != none<CommandId> &&
               (kinds[step.command()] == CueKind::Move || kinds[step.command()] == CueKind::Turn);
    });
    if (has_moves) {
        OverlapFinder(context, std::move(kinds), diagnostics).run();
    }
}

} // namespace

const RuleInfo catalogue::OverlappingMove{
    .name = "overlapping-move",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A move or turn that starts before the last one is over",
    .explanation = "A timed move and a turn run on in the background, so the new one cuts the old one short. Put an "
                   "Await or a long enough Delay between them.",
    .bad = "actor Gate\n"
           "== start\n"
           "@SetPosition: Gate, 0|3|0, 2\n"
           "@SetPosition: Gate, 0|0|0, 2\n",
    .good = "actor Gate\n"
            "== start\n"
            "@SetPosition: Gate, 0|3|0, 2\n"
            "@Await\n"
            "@SetPosition: Gate, 0|0|0, 2\n",
    .check_flow = check_overlapping_moves,
};

} // namespace plotc
