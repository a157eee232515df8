// What no playthrough reaches is mostly behind something that has a finding of its own. The rest is reported here, once
// for each stretch: a stretch is its first line or option, and all that is unreached and that this leads to.
#include "base/digraph.hpp"
#include "base/spelling.hpp"
#include "verify/conclude.hpp"

namespace plotc::verify {
namespace {

class NeverShown {
  public:
    explicit NeverShown(const Inquiry& inquiry)
        : inquiry_(inquiry), model_(inquiry.model), story_(model_.story), bundle_(model_.bundle),
          unreached_(bundle_.steps.size(), link_steps()), is_covered_(bundle_.steps.size(), false) {}

    void cover_explained(const std::vector<StepId>& dead_guards, const Diagnostics& diagnostics) {
        for (const StepId guard : dead_guards) {
            cover(inquiry_.has_run(guard) ? bundle_.steps[guard].next : guard);
        }
        for (const NodeId node : find_unstarted_links(inquiry_)) {
            cover(bundle_.nodes[node].steps.first);
        }
        cover_findings_of_check(diagnostics);
        std::set<NodeId> trapping;
        for (const auto& [node, trap] : inquiry_.traps) {
            trapping.insert(trap.nodes.begin(), trap.nodes.end());
        }
        for (SpotId id{1}; model_.spots.contains(id); id = following(id)) {
            const Frame& frame = model_.frame_of(id);
            // A choice of an ordered group may lack nothing but its turn.
            const Step& step = bundle_.steps[frame.step];
            const bool is_group =
                model_.is_menu(id) || (step.action == Action::Select && step.order() == Order::Random);
            for (StepId member = is_group && inquiry_.has_run(frame.step) ? bundle_.steps[frame.step].next
                                                                          : none<StepId>;
                 member != none<StepId>; member = bundle_.steps[member].other) {
                cover(member);
            }
            for (const EdgeId edge : model_.spots[id].out) {
                if (std::ranges::any_of(model_.edges[edge].goals, [&](Goal goal) {
                        return goal.is == Goal::Is::Faults && inquiry_.answer(goal) == Question::Answer::Yes;
                    })) {
                    cover(frame.step);
                }
            }
            for (SpotId play = trapping.contains(frame.node) ? model_.spots[id].caller : between_runs;
                 play != between_runs; play = model_.spots[play].caller) {
                cover(bundle_.steps[model_.frame_of(play).step].next);
            }
        }
    }

    void report_rest(Diagnostics& diagnostics) {
        const auto [turn_offs, nearest_first] = trace_turn_offs();
        const Components components = find_components(unreached_);
        std::vector<StepId> order = nearest_first;
        std::ranges::stable_sort(order, std::greater<>(), [&](StepId id) { return components.of[raw(id)]; });
        for (const StepId id : order) {
            if (is_covered_[id] || !is_never_shown(id) || story_.steps[id].is_fallback) {
                continue;
            }
            const std::size_t more = cover(id) - 1;
            const bool is_line = bundle_.steps[id].action == Action::Line;
            Diagnostic& diagnostic =
                report(diagnostics, Rule::NeverShown, story_.steps[id].span,
                       std::string("no playthrough ") + (is_line ? "shows this line" : "offers this option") +
                           (more == 0 ? ""
                                      : ", nor " + count_of(more, "line") + " or option" + (more == 1 ? "" : "s") +
                                            " after it"));
            if (const StepId turn_off = turn_offs[id]; turn_off == none<StepId>) {
                diagnostic.with_help(std::string(conventions_of(bundle_, id).words.help_for_unentered));
            } else {
                diagnostic.with_note(guard_span(story_, turn_off), "every playthrough goes another way from here")
                    .with_help("let the story come here, or delete it; if the game also sets a variable that decides "
                               "this, list that in `sets` under `[game]` in plotc.toml");
            }
        }
    }

  private:
    /// Gives the ways between unreached steps, and keeps those that lead to one from a step that has run.
    std::vector<Digraph::Edge> link_steps() {
        std::vector<Digraph::Edge> links;
        const auto link = [&](StepId from, StepId to) {
            if (to != none<StepId> && !inquiry_.has_run(to)) {
                (inquiry_.has_run(from) ? frontier_ : links).push_back({raw(from), raw(to)});
            }
        };
        for (const NodeId node : bundle_.nodes.ids()) {
            for (const StepId id : bundle_.nodes[node].steps) {
                link(id, bundle_.steps[id].next);
                link(id, bundle_.steps[id].other);
                const Link target =
                    bundle_.steps[id].follows_link()
                        ? story_.target_of(id, InstanceId{raw(bundle_.nodes[node].graph)}).value_or(Link{})
                        : Link{};
                link(id, target.is_place() ? bundle_.nodes[target.node].steps.first : none<StepId>);
            }
        }
        // These add what a Play comes back to, and the links that differ between instances or are computed.
        for (const Edge& edge : model_.edges) {
            if (edge.from != between_runs && edge.to != between_runs) {
                link(edge.member != none<StepId> ? edge.member : model_.frame_of(edge.from).step,
                     model_.frame_of(edge.to).step);
            }
        }
        return links;
    }

    bool is_never_shown(StepId id) const {
        const Action action = bundle_.steps[id].action;
        const bool is_option = action == Action::Option || action == Action::LinkOption;
        return (action == Action::Line || is_option) &&
               inquiry_.answer({is_option ? Goal::Is::Opens : Goal::Is::Runs, id}) == Question::Answer::No;
    }

    /// Gives how many lines and options that adds.
    std::size_t cover(StepId start) {
        std::size_t count = 0;
        std::vector<std::uint32_t> pending;
        if (start != none<StepId> && !inquiry_.has_run(start)) {
            pending.push_back(raw(start));
        }
        while (!pending.empty()) {
            const StepId id{pending.back()};
            pending.pop_back();
            if (!is_covered_[id]) {
                is_covered_[id] = true;
                count += is_never_shown(id) ? 1 : 0;
                std::ranges::copy(unreached_.successors(raw(id)), std::back_inserter(pending));
            }
        }
        return count;
    }

    /// Whatever follows a link in its node is covered too, as `check` has either reported it or spared it on purpose.
    void cover_findings_of_check(const Diagnostics& diagnostics) {
        std::set<Span> reported;
        for (const Diagnostic& diagnostic : diagnostics) {
            if (diagnostic.rule == Rule::UnreachableCode || diagnostic.rule == Rule::UnreachableNode) {
                reported.insert(diagnostic.span);
            }
        }
        for (const NodeId node : bundle_.nodes.ids()) {
            std::set<StepId> led_to{bundle_.nodes[node].steps.first};
            if (reported.contains(story_.declared_at(node))) {
                cover(bundle_.nodes[node].steps.first);
            }
            for (const StepId id : bundle_.nodes[node].steps) {
                if (led_to.erase(id) == 0 || reported.contains(story_.steps[id].span)) {
                    cover(id);
                }
                led_to.insert({bundle_.steps[id].next, bundle_.steps[id].other});
            }
        }
    }

    /// For each unreached step, the nearest above it that has run; and all of them, those nearest to one first.
    std::pair<Table<StepId, StepId>, std::vector<StepId>> trace_turn_offs() const {
        Table<StepId, StepId> turn_offs(bundle_.steps.size(), none<StepId>);
        std::vector<StepId> order;
        const auto trace = [&](std::uint32_t id, StepId turn_off) {
            if (turn_offs[StepId{id}] == none<StepId>) {
                turn_offs[order.emplace_back(StepId{id})] = turn_off;
            }
        };
        for (const Digraph::Edge& edge : frontier_) {
            trace(edge.to, StepId{edge.from});
        }
        for (std::size_t done = 0; done < order.size();) {
            const StepId from = order[done++];
            for (const std::uint32_t next : unreached_.successors(raw(from))) {
                trace(next, turn_offs[from]);
            }
        }
        for (const StepId id : bundle_.steps.ids()) {
            if (turn_offs[id] == none<StepId> && !inquiry_.has_run(id)) {
                order.push_back(id);
            }
        }
        return {std::move(turn_offs), std::move(order)};
    }

    const Inquiry& inquiry_;
    const Model& model_;
    const Story& story_;
    const Bundle& bundle_;
    std::vector<Digraph::Edge> frontier_;
    Digraph unreached_;
    Table<StepId, bool> is_covered_; ///< By a finding, or by something that the report says.
};

} // namespace

void report_never_shown(const Inquiry& inquiry, const std::vector<StepId>& dead_guards, Diagnostics& diagnostics) {
    NeverShown finder(inquiry);
    finder.cover_explained(dead_guards, diagnostics);
    finder.report_rest(diagnostics);
}

} // namespace plotc::verify
