// From answers to diagnostics, in a writer's words.
#include "base/spelling.hpp"
#include "verify/inquiry.hpp"

namespace plotc::verify {
namespace {

using Answer = Question::Answer;

/// How many steps may be replayed in all to make the witnesses shorter.
constexpr std::uint64_t shortening_effort = 600'000;

class Conclusion {
  public:
    Conclusion(const Sources& sources, const Inquiry& inquiry, Diagnostics& diagnostics)
        : sources_(sources), inquiry_(inquiry), story_(inquiry.model.story), bundle_(story_.bundle),
          diagnostics_(diagnostics) {}

    Verdict draw() {
        verdict_.is_complete = inquiry_.is_done();
        verdict_.states = inquiry_.states();
        report_dead_branches();
        report_mishaps();
        report_traps();
        if (!verdict_.is_complete) {
            report_undecided();
        }
        summarise();
        verdict_.is_way_decided = inquiry_.is_way_decided;
        if (inquiry_.way) {
            const auto has_arrived = [&](const Playthrough& play, const Turn&) {
                const std::vector<Frame>& stack = play.state().stack;
                return !stack.empty() && Link{stack.back().instance, stack.back().node} == inquiry_.settings.reach;
            };
            const Playthrough play = shorten(inquiry_.model, *inquiry_.way, has_arrived, shortening_effort);
            verdict_.way = {Witness::Shows::Place, play.history().moves(), play.ticks()};
        }
        return std::move(verdict_);
    }

  private:
    bool happens(Goal::Is is, StepId step) const { return inquiry_.answer({is, step}) == Answer::Yes; }

    Span guard_span(StepId step) const {
        const StepSource& source = story_.steps[step];
        return source.guard.empty() ? source.span : Span(source.span.file, source.guard);
    }

    bool is_elif(StepId step) const {
        const Span span = guard_span(step);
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
    std::set<StepId> find_tested_guards() const {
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
                if (bundle_.steps[member].guard != none<CodeId>) {
                    tested.insert(member);
                } else if (action == Action::LinkOption || action == Action::LinkChoice) {
                    const Link target = story_.target_of(member, site.frame.instance).value_or(Link{});
                    tested.insert(target.is_place() ? opening_of(bundle_, target.node).guard : none<StepId>);
                }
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
            report(diagnostics_, Rule::DeadBranch, guard_span(step),
                   is_shadowed ? "no playthrough takes this branch, because one above it is always taken first"
                               : "this condition holds in no playthrough, so " + std::string(loss_at(step)))
                .with_help(std::string(conventions_of(bundle_, step).words.help_for_dead_branch));
        }
    }

    void report_with(Rule rule, Span span, std::string message, std::string help, Witness witness) {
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
        std::vector<Goal> found;
        for (const auto& [goal, question] : inquiry_.questions) {
            if (question.answer == Answer::Yes && goal.is_mishap()) {
                found.push_back(goal);
            }
        }
        for (const Goal goal : found) {
            const auto shows_it = [&](const Playthrough&, const Turn& turn) {
                return std::ranges::find(turn.goals, goal) != turn.goals.end();
            };
            const Playthrough play =
                shorten(inquiry_.model, inquiry_.questions.at(goal).trail, shows_it, shortening_effort / found.size());
            Witness witness{goal.is == Goal::Is::Faults ? Witness::Shows::Fault : Witness::Shows::EmptyMenu,
                            play.history().moves(), play.ticks()};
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
            std::string cause;
            replay(bundle_, witness, {[&](const Event& event) {
                       cause = std::holds_alternative<Faulted>(event) ? std::get<Faulted>(event).message : "";
                   }});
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
    }

    std::vector<std::string> culprits() const {
        constexpr std::size_t most_named = 5;
        std::map<std::string, std::size_t> totals;
        for (const SlotId slot : inquiry_.model.slots.ids()) {
            if (inquiry_.matters[slot]) {
                totals[inquiry_.model.slots.name_of(slot)] += inquiry_.blame[slot];
            }
        }
        std::vector<std::pair<std::string, std::size_t>> ranked(totals.begin(), totals.end());
        std::ranges::stable_sort(ranked, std::greater<>(), &std::pair<std::string, std::size_t>::second);
        std::vector<std::string> names;
        for (const auto& [name, total] : ranked) {
            if (names.size() < most_named && total * 20 >= ranked.front().second) {
                names.push_back(name);
            }
        }
        return names;
    }

    void report_undecided() {
        constexpr std::size_t most_notes = 5;
        constexpr std::array wordings{"whether any playthrough comes here", "whether this can ever be chosen or taken",
                                      "whether this menu can have nothing to offer",
                                      "whether this can stop the story with a fault", "whether a run can end here"};
        std::vector<Note> open;
        for (const Goal::Is is :
             {Goal::Is::Faults, Goal::Is::IsEmpty, Goal::Is::Opens, Goal::Is::Runs, Goal::Is::EndsRun}) {
            for (const auto& [goal, question] : inquiry_.questions) {
                if (goal.is == is && question.answer == Answer::Open) {
                    open.push_back({is == Goal::Is::Opens ? guard_span(goal.step) : story_.steps[goal.step].span,
                                    wordings.at(static_cast<std::size_t>(is))});
                }
            }
        }
        const Span start = story_.declared_at(bundle_.entries.front().link.node);
        if (!inquiry_.are_traps_known) {
            open.insert(open.begin(), {start, "whether the player can get stuck"});
        }
        if (open.empty()) {
            open.push_back({start, "whether the place that --reach names can be reached"});
        }
        const std::vector<std::string> names = culprits();
        std::string help = inquiry_.is_late() ? "raise --timeout" : "raise --max-states";
        if (inquiry_.model.is_cut_short) {
            help = conventions_of(bundle_).words.help_for_nested_plays;
        } else if (!names.empty()) {
            help = "the search grew with " + list_names(names) + "; " + (inquiry_.has_budget() ? "" : help + ", or ") +
                   std::string(conventions_of(bundle_).words.help_for_large_numbers);
        }
        Diagnostic& diagnostic =
            report(diagnostics_, Rule::Inconclusive, open.front().span,
                   "the search could not decide " + open.front().message +
                       (open.size() > 1 ? ", nor " + count_of(open.size() - 1, "other question") : ""))
                .with_help(std::move(help));
        for (std::size_t i = 1; i < open.size() && i <= most_notes; ++i) {
            diagnostic.with_note(open[i].span, "also undecided: " + open[i].message);
        }
    }

    void summarise() {
        for (const StepId id : bundle_.steps.ids()) {
            const Action action = bundle_.steps[id].action;
            if (action == Action::Line || action == Action::Option || action == Action::LinkOption) {
                Share& share = action == Action::Line ? verdict_.lines : verdict_.options;
                ++share.total;
                share.reached += happens(action == Action::Line ? Goal::Is::Runs : Goal::Is::Opens, id) ? 1 : 0;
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
};

} // namespace

Verdict conclude(const Sources& sources, const Inquiry& inquiry, Diagnostics& diagnostics) {
    return Conclusion(sources, inquiry, diagnostics).draw();
}

} // namespace plotc::verify
