// Spares a Yarn story the findings that rest on something which its writer had no way to state.
//
// Yarn cannot declare which values the game gives: `$answer` may never be anything but 1, 2 or 3. So a fault or an
// empty menu is reported only if it happens whatever those values are. Nor can Yarn say that a node is started only
// once, so one that needs such a node to be started again is not reported either.
#include "base/digraph.hpp"
#include "plotc/yarn.hpp"
#include "verify/model.hpp"

namespace plotc::verify {
namespace {

class Excuser {
  public:
    explicit Excuser(Model& model) : model_(model), terms_(model.terms), is_unsure_(model.slots.size(), false) {
        // Both values of a flag are to be expected, unless a test elsewhere may be what rules one out.
        Table<SlotId, int> readers(model.slots.size(), 0);
        for (const Site& site : model.sites) {
            for (const SlotId id : site.reads) {
                const Slot& slot = model.slots[id];
                const bool has_few_values = slot.type.kind == Kind::Bool || slot.type.kind == Kind::Enum;
                is_unsure_[id] = slot.has_unstated_values && (!has_few_values || ++readers[id] > 1);
            }
        }
        while (spread()) {
        }
    }

    void run() {
        const std::set<NodeId> looping = find_loops();
        for (Site& site : model_.sites) {
            if (!conventions_of(model_.bundle, site.frame.node).leaves_game_unstated) {
                continue;
            }
            const Step& step = model_.bundle.steps[site.frame.step];
            site.may_end |= is_computed_link(model_.bundle, step) && any_is_unsure(site.reads);
            for (std::size_t i = site.outcomes.size(); i-- > 0;) {
                if (std::ranges::any_of(site.outcomes[i].goals, &Goal::is_mishap)) {
                    divide(site.outcomes, i, step.action == Action::Menu && looping.contains(site.frame.node));
                }
            }
        }
    }

  private:
    /// A loop of topics that the story leaves once all are done is empty if it is entered again. That is no mistake if
    /// it takes a second start of `Start`, or of a node that is an entry only because it is the first of the loop.
    /// Marks those entries, and gives the nodes that are in loops.
    std::set<NodeId> find_loops() {
        const Bundle& bundle = model_.bundle;
        std::vector<Digraph::Edge> links;
        std::set<NodeId> linked_to;
        for (const Site& site : model_.sites) {
            for (const Outcome& outcome : site.outcomes) {
                if (outcome.flow == Outcome::Flow::Jump || outcome.flow == Outcome::Flow::Play) {
                    links.push_back({raw(site.frame.node), raw(outcome.to.node)});
                    linked_to.insert(outcome.to.node != site.frame.node ? outcome.to.node : none<NodeId>);
                }
            }
        }
        for (std::uint32_t index = 0; index < bundle.entries.size(); ++index) {
            const NodeId node = bundle.entries[index].link.node;
            if (conventions_of(bundle, node).leaves_game_unstated && !model_.story.game.starts_once &&
                (bundle.nodes[node].name == "Start" ||
                 (linked_to.contains(node) && !model_.story.are_entries_listed))) {
                model_.slots.mark(Slot::Is::Begun, none<InstanceId>, index);
                is_first_run_ = terms_.negation(terms_.read(model_.slots.mark(Slot::Is::Rerun, none<InstanceId>, 0)));
            }
        }
        const Components components = find_components(Digraph(bundle.nodes.size(), links));
        std::set<NodeId> looping;
        for (const NodeId node : bundle.nodes.ids()) {
            if (components.is_cycle[components.of[raw(node)]]) {
                looping.insert(node);
            }
        }
        return looping;
    }

    bool any_is_unsure(const std::vector<SlotId>& slots) const {
        return std::ranges::any_of(slots, [&](SlotId slot) { return is_unsure_[slot]; });
    }

    /// What is computed from a guess, or set under an `<<if>>` that tests one, is no surer. Gives whether any is new.
    bool spread() {
        const Bundle& bundle = model_.bundle;
        std::vector<bool> is_under_guess(bundle.steps.size(), false);
        for (const Site& site : model_.sites) {
            const Step& step = bundle.steps[site.frame.step];
            if (step.action == Action::Branch && any_is_unsure(site.reads)) {
                for (std::uint32_t inside = raw(step.next); inside < raw(step.other); ++inside) {
                    is_under_guess[inside] = true;
                }
            }
        }
        bool has_grown = false;
        for (const Site& site : model_.sites) {
            if (bundle.steps[site.frame.step].action != Action::Set ||
                (!is_under_guess[raw(site.frame.step)] && !any_is_unsure(site.reads))) {
                continue;
            }
            for (const Outcome& outcome : site.outcomes) {
                for (const Effect& effect : outcome.effects) {
                    has_grown |= !is_unsure_[effect.slot];
                    is_unsure_[effect.slot] = true;
                }
            }
        }
        return has_grown;
    }

    /// `condition`, with each test of a guess coming out so as to make it `leaning`.
    TermId lean(TermId condition, bool leaning) {
        const Term term = terms_[condition];
        if (term.op == Op::Not) {
            const TermId inner = lean(term.left, !leaning);
            return inner == term.left ? condition : terms_.negation(inner);
        }
        if (term.op == Op::And || term.op == Op::Or) {
            const TermId left = lean(term.left, leaning);
            const TermId right = lean(term.right, leaning);
            return left == term.left && right == term.right ? condition : terms_.make(term.op, Kind::Bool, left, right);
        }
        return any_is_unsure(terms_.reads({condition})) ? (leaning ? always : never) : condition;
    }

    void divide(std::vector<Outcome>& outcomes, std::size_t index, bool is_looping_menu) {
        Outcome sure = outcomes[index];
        sure.guard = lean(sure.guard, false);
        for (const SlotId slot : terms_.reads({outcomes[index].guard})) {
            if (is_unsure_[slot]) {
                model_.excusing_slots.insert(slot);
            }
        }
        if (is_looping_menu && sure.flow != Outcome::Flow::Fault) {
            model_.excuses_second_starts |= sure.guard != never && is_first_run_ != always;
            sure.guard = terms_.both(sure.guard, is_first_run_);
        }
        Outcome& excused = outcomes[index];
        if (sure.guard == excused.guard) {
            return;
        }
        excused.guard = terms_.both(excused.guard, terms_.negation(sure.guard));
        std::erase_if(excused.goals, [](Goal goal) { return goal.is_mishap(); });
        if (sure.guard != never) {
            outcomes.push_back(std::move(sure));
        }
    }

    Model& model_;
    Terms& terms_;
    Table<SlotId, bool> is_unsure_;
    TermId is_first_run_ = always;
};

} // namespace

void excuse_unstated(Model& model) { Excuser(model).run(); }

} // namespace plotc::verify
