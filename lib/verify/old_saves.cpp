#include "verify/old_saves.hpp"

#include "verify/conclude.hpp"
#include "verify/heritage.hpp"

namespace plotc::verify {
namespace {

/// The two stories by themselves get a part of the budget, so that some is always left for the question at hand.
Settings share_of(Settings settings) {
    settings.timeout /= 4;
    settings.max_states = std::min<std::uint64_t>(settings.max_states / 4, 2'000'000);
    settings.asks = [](Goal goal) { return goal.is == Goal::Is::Faults; };
    return settings;
}

std::string name_of_node(const Bundle& bundle, NodeId id) {
    const Node& node = bundle.nodes[id];
    return bundle.dialect_of(id).names_nodes_by_title ? node.name : bundle.name_of(node.graph) + "." + node.name;
}

class SaveConclusion {
  public:
    SaveConclusion(const Inquiry& fresh, const Inquiry& loaded)
        : fresh_(fresh), loaded_(loaded), story_(loaded.model.story), bundle_(story_.bundle) {}

    SaveVerdict draw() {
        for (auto& [goal, witness, cause] : list_mishaps(loaded_)) {
            if (fresh_.answer(goal) != Question::Answer::Yes) {
                add(Rule::RuntimeFault, story_.steps[goal.step].span, bundle_.node_of(goal.step),
                    "this can stop the story of an old save: " + cause,
                    "test for it right here: an old save may hold other values than a new game, and may go on from "
                    "below a guard",
                    std::move(witness));
            }
        }
        for (const auto& [node, trap] : loaded_.traps) {
            if (!meets_in(fresh_.traps, trap)) {
                add(Rule::SoftLock, story_.declared_at(node), node,
                    "an old save can get stuck in `" + bundle_.nodes[node].name +
                        "`, with no way to end the conversation",
                    "add a way out that is always open, or set what it needs at a place that old saves still come to",
                    trap.witness);
            }
        }
        for (const auto& [node, trap] : loaded_.doubtful_traps) {
            if (!meets_in(fresh_.doubtful_traps, trap) && !loaded_.traps.contains(node)) {
                add(Rule::Inconclusive, story_.declared_at(node), node,
                    "an old save can get stuck in `" + bundle_.nodes[node].name +
                        "`, unless the game ends the conversation at " +
                        either_command(bundle_, trap.doubtful_commands),
                    std::string(help_for_doubtful_trap), trap.witness);
            }
        }
        if (!loaded_.is_done()) {
            verdict_.doubt = undecided(loaded_, "for old saves ");
        }
        return std::move(verdict_);
    }

  private:
    static bool meets_in(const Traps& traps, const Trap& trap) {
        return std::ranges::any_of(
            traps, [&](const auto& known) { return std::ranges::includes(known.second.nodes, trap.nodes); });
    }

    void add(Rule rule, Span span, NodeId node, std::string message, std::string help, Witness witness) {
        verdict_.strandings.push_back(
            {{rule, span, std::move(message), std::move(help)}, name_of_node(bundle_, node), std::move(witness)});
    }

    const Inquiry& fresh_;
    const Inquiry& loaded_;
    const Story& story_;
    const Bundle& bundle_;
    SaveVerdict verdict_;
};

SaveVerdict search_old_saves(const Story& before, const Story& now, const Settings& settings) {
    Budget budget(settings);
    const bool counts_visits = std::ranges::any_of(now.bundle.code, [](const Instruction& one) {
        return one.op == Op::Visits || (one.op == Op::Yarn && one.a == raw(YarnOp::Visits));
    });
    const auto model_of_old = [&](const std::set<StepId>& granted) {
        return Model::of(before, {.granted = granted, .is_saved = true, .counts_all_visits = counts_visits});
    };
    if (const auto old = model_of_old({}), model = Model::of(now, {.is_saved = true});
        is_contained(Past(*old, now.bundle), *model, find_what_matters(*model))) {
        return {};
    }
    const Settings part = share_of(settings);
    Budget for_old(part);
    const Search old(model_of_old, part, for_old);
    Budget for_fresh(part);
    const Search fresh([&](const std::set<StepId>& granted) { return Model::of(now, {.granted = granted}); }, part,
                       for_fresh);
    Past past(*old.model, now.bundle);
    for (const EdgeId id : old.model->edges.ids()) {
        past.is_ruled_out[id] = old.inquiry->rules_out(old.model->edges[id]);
    }
    Settings whole = settings;
    whole.wanders = false;
    whole.asks = [&](Goal goal) {
        return goal.is == Goal::Is::Faults && fresh.inquiry->answer(goal) != Question::Answer::Yes;
    };
    const Search loaded(
        [&](const std::set<StepId>& granted) {
            return Model::of(now, {.granted = granted, .is_saved = true, .past = &past});
        },
        whole, budget);
    return SaveConclusion(*fresh.inquiry, *loaded.inquiry).draw();
}

} // namespace

SaveVerdict verify_old_saves(const Bundle& old, const Story& now, const Settings& settings) {
    if (old.nodes.empty() || now.bundle.nodes.empty()) {
        return {};
    }
    if (old.entries.empty()) {
        return {{},
                Diagnostic{Rule::Inconclusive, now.declared_at(NodeId{}),
                           "the old bundle has no entries, so what its saves can hold is not known",
                           "build the old story again with `entries` under `[project]` in plotc.toml, and give that"}};
    }
    try {
        return search_old_saves(story_of_release(old, now), now, settings);
    } catch (const TooLarge& cause) {
        return {{}, too_large(now, cause)};
    }
}

} // namespace plotc::verify
