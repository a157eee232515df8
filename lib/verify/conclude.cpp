// From answers to diagnostics, in a writer's words.
#include "verify/conclude.hpp"
#include "base/spelling.hpp"

namespace plotc::verify {
namespace {

using Answer = Question::Answer;

class Conclusion {
  public:
    Conclusion(const Sources& sources, const Inquiry& inquiry, Diagnostics& diagnostics)
        : sources_(sources), inquiry_(inquiry), story_(inquiry.model.story), bundle_(story_.bundle),
          diagnostics_(diagnostics) {}

    Verdict draw() {
        verdict_.is_complete = inquiry_.is_done() && inquiry_.doubtful_traps.empty();
        verdict_.states = inquiry_.states();
        report_dead_branches();
        report_mishaps();
        report_traps();
        report_never_shown(inquiry_, dead_guards_, diagnostics_);
        verdict_.assumptions = list_assumptions(inquiry_);
        if (!inquiry_.is_done()) {
            diagnostics_.push_back(undecided(inquiry_, ""));
        }
        summarise();
        verdict_.is_way_decided = inquiry_.is_way_decided;
        if (inquiry_.way) {
            const auto has_arrived = [&](const Playthrough& play, const Turn&) {
                return play.place() == inquiry_.settings.reach;
            };
            const Playthrough play =
                shorten(inquiry_.model, *inquiry_.way, has_arrived, shortening_effort(inquiry_.model));
            verdict_.way = plainly(bundle_, play.witness(Witness::Shows::Place));
        }
        return std::move(verdict_);
    }

  private:
    bool happens(Goal::Is is, StepId step) const { return inquiry_.answer({is, step}) == Answer::Yes; }

    bool is_elif(StepId step) const {
        const Span span = guard_span(story_, step);
        const std::string_view text = sources_[span.file].view(span.slice());
        const std::string_view words = text.substr(std::min(text.find_first_not_of("[< \t"), text.size()));
        return bundle_.steps[step].action == Action::Branch &&
               (words.starts_with("elif") || words.starts_with("elseif"));
    }

    const GraphDialect& dialect_at(StepId step) const { return bundle_.dialect_of(bundle_.node_of(step)); }

    /// `-> Option <<if false>>` is how Yarn shows an option that is always greyed out.
    bool is_locked_on_purpose(StepId id) const {
        const Step& step = bundle_.steps[id];
        return step.action == Action::Option && dialect_at(id).shows_locked_menus &&
               bundle_.code[step.guard].op == Op::Bool && bundle_.code[following(step.guard)].op == Op::Done;
    }

    std::string_view loss_at(StepId id) const {
        const Step& step = bundle_.steps[id];
        if (step.action == Action::Choice && conventions_of(bundle_, id).has_node_groups) {
            return bundle_.steps[step.next].action == Action::Play ? "this node of the group is never picked"
                                                                   : "the line is never picked";
        }
        const bool is_option = step.action == Action::Option || step.action == Action::LinkOption;
        return is_option ? "the option is never offered" : "what it guards never runs";
    }

    /// The guards that some playthrough comes to. One that none does lies behind another finding.
    std::set<StepId> find_tested_guards() {
        std::set<StepId> tested;
        for (const Site& site : inquiry_.model.sites) {
            const StepId id = site.frame.step;
            const Step& step = bundle_.steps[id];
            if (!happens(Goal::Is::Runs, id)) {
                continue;
            }
            if (step.action == Action::Branch) {
                for (StepId arm = id; (arm == id || is_elif(arm)) && tested.insert(arm).second;) {
                    arm = bundle_.steps[arm].other;
                }
            }
            const bool is_group = step.action == Action::Menu || step.action == Action::Select;
            for (StepId member = is_group ? step.next : none<StepId>; member != none<StepId>;
                 member = bundle_.steps[member].other) {
                const Action action = bundle_.steps[member].action;
                StepId guard = bundle_.steps[member].guard != none<CodeId> ? member : none<StepId>;
                if (guard == none<StepId> && (action == Action::LinkOption || action == Action::LinkChoice)) {
                    const Link target = story_.target_of(member, site.frame.instance).value_or(Link{});
                    guard = target.is_place() ? opening_of(bundle_, target.node).guard : none<StepId>;
                }
                tested.insert(guard);
                waiting_guards_.insert(step.order() != Order::Random ? guard : none<StepId>);
            }
        }
        tested.erase(none<StepId>);
        return tested;
    }

    void report_dead_branches() {
        for (const StepId step : find_tested_guards()) {
            if (inquiry_.answer({Goal::Is::Opens, step}) != Answer::No || is_locked_on_purpose(step)) {
                continue;
            }
            const bool is_shadowed = is_elif(step) && inquiry_.answer({Goal::Is::Runs, step}) == Answer::No;
            report(diagnostics_, Rule::DeadBranch, guard_span(story_, step),
                   is_shadowed ? "no playthrough takes this branch, because one above it is always taken first"
                   : waiting_guards_.contains(step)
                       ? "in no playthrough does this condition hold when its turn comes, so what it guards never runs"
                       : "this condition holds in no playthrough, so " + std::string(loss_at(step)))
                .with_help("change the condition, or let the story make it true; if the game also sets a variable in "
                           "it, list that in `sets` under `[game]` in plotc.toml");
            dead_guards_.push_back(step);
        }
    }

    /// Only the writer knows whether the game does that.
    std::string advice_on_second_start(const Witness& witness) const {
        std::set<std::uint32_t> started;
        for (const Move& move : witness.moves) {
            if (move.is == Move::Is::Start && !started.insert(move.subject).second) {
                const Link entry = bundle_.entries[move.subject].link;
                return "; this playthrough starts `" + bundle_.spell(entry) + "` again, so if the game never does, " +
                       std::string(conventions_of(bundle_, entry.node).words.help_for_second_start);
            }
        }
        return "";
    }

    void report_with(Rule rule, Span span, std::string message, std::string help, Witness witness) {
        help += advice_on_second_start(witness);
        constexpr std::size_t most_made_plain = 100;
        witness = verdict_.proofs.size() < most_made_plain ? plainly(bundle_, std::move(witness)) : std::move(witness);
        report(diagnostics_, rule, span, std::move(message)).with_help(std::move(help));
        verdict_.proofs.push_back({rule, span, std::move(witness)});
    }

    void report_yarn_fault(StepId id, const std::string& cause, Witness witness) {
        std::string message = "this can stop the story: " + cause;
        std::string help = "put it inside an `<<if>>` that rules this out";
        if (cause.find("`Infinity`") != std::string::npos) {
            message = "this can divide by zero, which gives `Infinity` or `NaN` in place of a number";
            help = "test the divisor first, in an `<<if>>` of its own: Yarn works out both sides of `and` and `or`";
        } else if (cause.starts_with("no node is titled")) {
            help = "add a node with that `title:`, or see that the value is a title whenever the story comes here";
        } else if (cause.starts_with("more than 256")) {
            message = "this can stop the story: more than 256 detours are nested";
            help = "use `<<jump>>` where flow need not come back";
        }
        report_with(Rule::RuntimeFault, story_.steps[id].span, std::move(message), std::move(help), std::move(witness));
    }

    void report_mishaps() {
        for (auto& [goal, witness, cause] : list_mishaps(inquiry_)) {
            if (goal.is == Goal::Is::IsEmpty && dialect_at(goal.step).shows_locked_menus) {
                report_with(Rule::EmptyMenu, story_.steps[goal.step].span,
                            "every option of this menu can be unavailable at once",
                            "add an option with no condition, or put the menu inside an `<<if>>`", std::move(witness));
                continue;
            }
            if (goal.is == Goal::Is::IsEmpty) {
                report_with(Rule::EmptyMenu, story_.steps[goal.step].span,
                            "this menu can have nothing to offer, and is then skipped",
                            "add an option that is always open, or say what happens instead with `* [else]`",
                            std::move(witness));
                continue;
            }
            if (conventions_of(bundle_, goal.step).has_only_floats) {
                report_yarn_fault(goal.step, cause, std::move(witness));
                continue;
            }
            report_with(Rule::RuntimeFault, story_.steps[goal.step].span, "this can stop the story: " + cause,
                        "guard it with `[if ...]`, keep the value in range with `clamp`, or change the declared range",
                        std::move(witness));
        }
    }

    void report_traps() {
        constexpr std::size_t most_notes = 3;
        for (const auto& [node, trap] : inquiry_.traps) {
            report_with(Rule::SoftLock, story_.declared_at(node),
                        "the player can get stuck in `" + bundle_.nodes[node].name +
                            "`, with no way to end the conversation",
                        std::string(conventions_of(bundle_, node).words.help_for_soft_lock), trap.witness);
            for (const NodeId other : trap.nodes) {
                if (other != node && diagnostics_.back().notes.size() < most_notes) {
                    diagnostics_.back().with_note(story_.declared_at(other), "the loop also goes through here");
                }
            }
        }
        for (const auto& [node, trap] : inquiry_.doubtful_traps) {
            if (!inquiry_.traps.contains(node)) {
                report_with(Rule::Inconclusive, story_.declared_at(node),
                            "the player can get stuck in `" + bundle_.nodes[node].name +
                                "`, unless the game ends the conversation at " +
                                either_command(bundle_, trap.doubtful_commands),
                            std::string(help_for_doubtful_trap), trap.witness);
            }
        }
    }

    void summarise() {
        for (const StepId id : bundle_.steps.ids()) {
            const Action action = bundle_.steps[id].action;
            if (action == Action::Line || action == Action::Option || action == Action::LinkOption) {
                Share& share = action == Action::Line ? verdict_.lines : verdict_.options;
                ++share.total;
                if (inquiry_.has_run(id)) {
                    ++share.reached;
                } else {
                    verdict_.unreached.push_back(id);
                }
            }
        }
        std::map<NodeId, bool> endings;
        for (const auto& [goal, question] : inquiry_.questions) {
            if (goal.is == Goal::Is::EndsRun && (!question.edges.empty() || question.answer == Answer::Yes)) {
                endings[bundle_.node_of(goal.step)] |= question.answer == Answer::Yes;
            }
        }
        for (const auto& [node, is_reached] : endings) {
            verdict_.endings.push_back({node, is_reached});
        }
    }

    const Sources& sources_;
    const Inquiry& inquiry_;
    const Story& story_;
    const Bundle& bundle_;
    Diagnostics& diagnostics_;
    Verdict verdict_;
    std::vector<StepId> dead_guards_;
    std::set<StepId> waiting_guards_; ///< Of the choices of ordered groups.
};

} // namespace

std::vector<Mishap> list_mishaps(const Inquiry& inquiry) {
    std::vector<Mishap> found;
    for (const auto& [goal, question] : inquiry.questions) {
        if (question.answer == Answer::Yes && goal.is_mishap()) {
            found.push_back({goal, {}, question.fault});
        }
    }
    // A thousand long playthroughs cannot all be replayed, so the later ones stay as they were found.
    const std::uint64_t effort = shortening_effort(inquiry.model);
    std::uint64_t replayed = 0;
    for (Mishap& mishap : found) {
        const Trail& trail = inquiry.questions.at(mishap.goal).trail;
        const Witness::Shows shows =
            mishap.goal.is == Goal::Is::Faults ? Witness::Shows::Fault : Witness::Shows::EmptyMenu;
        const auto shows_it = [&](const Playthrough&, const Turn& turn) {
            const bool is_shown = std::ranges::find(turn.goals, mishap.goal) != turn.goals.end();
            mishap.fault = is_shown ? turn.fault : mishap.fault;
            return is_shown;
        };
        mishap.witness = replayed > effort
                             ? witness_of(trail.history, trail.ticks, shows)
                             : shorten(inquiry.model, trail, shows_it, effort / found.size()).witness(shows);
        replayed += trail.history.size();
    }
    return found;
}

Span guard_span(const Story& story, StepId step) {
    const StepSource& source = story.steps[step];
    return source.guard.empty() ? source.span : Span(source.span.file, source.guard);
}

std::string either_command(const Bundle& bundle, const std::set<StepId>& commands) {
    std::set<std::string> distinct;
    for (const StepId step : commands) {
        const std::string_view name = game_command_at(bundle, step).value_or("");
        distinct.emplace(name.empty() ? "{...}" : name);
    }
    return (distinct.size() > 1 ? "one of " : "") + list_names(std::vector(distinct.begin(), distinct.end()));
}

Verdict conclude(const Sources& sources, const Inquiry& inquiry, Diagnostics& diagnostics) {
    return Conclusion(sources, inquiry, diagnostics).draw();
}

} // namespace plotc::verify
