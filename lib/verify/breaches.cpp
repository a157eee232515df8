#include "verify/breaches.hpp"

#include "verify/guide.hpp"

namespace plotc::verify {
namespace {

bool is_choice(const Model& model, const Edge& edge) { return model.is_menu(edge.from) && edge.member != none<StepId>; }

bool tests_conditions(const Model& model, const Edge& edge) {
    return edge.from != between_runs && (edge.to == between_runs || is_choice(model, edge) ||
                                         model.bundle.steps[model.frame_of(edge.from).step].action == Action::Line);
}

/// The first test that fails is the first of all, or the first after something that the condition reads has changed.
std::vector<EdgeId> tests_after_changes(const Model& model, const Condition& condition) {
    const bool reads_game =
        std::ranges::any_of(condition.reads, [&](SlotId slot) { return !model.slots[slot].is_stored(); });
    std::set<EdgeId> tests;
    std::vector<SpotId> pending{between_runs};
    for (const EdgeId id : model.edges.ids()) {
        const Edge& edge = model.edges[id];
        const bool changes = reads_game || std::ranges::any_of(edge.effects, [&](const Effect& effect) {
                                 return std::ranges::binary_search(condition.reads, effect.slot);
                             });
        if (changes && tests_conditions(model, edge)) {
            tests.insert(id);
        }
        // A menu is tested before the choice has its effects.
        if (changes && (!tests_conditions(model, edge) || is_choice(model, edge))) {
            pending.push_back(edge.to);
        }
    }
    Table<SpotId, bool> is_untested(model.spots.size(), false);
    while (!pending.empty()) {
        const SpotId spot = pending.back();
        pending.pop_back();
        for (const EdgeId id : is_untested[spot] ? IdRange<EdgeId>() : model.spots[spot].out) {
            if (tests_conditions(model, model.edges[id])) {
                tests.insert(id);
            } else {
                pending.push_back(model.edges[id].to);
            }
        }
        is_untested[spot] = true;
    }
    return {tests.begin(), tests.end()};
}

} // namespace

std::optional<std::vector<Target>> find_breaches(Inquiry& inquiry, const Condition& condition) {
    const Model& model = inquiry.model;
    std::vector<Target> targets;
    std::vector<Region> broken = inquiry.solver.before({.guard = condition.is_broken}, {});
    const std::vector<EdgeId> tests = tests_after_changes(model, condition);
    // A condition that falls into thousands of regions is too much to follow from every line.
    constexpr std::size_t most_targets = 200'000;
    if (broken.size() * tests.size() > most_targets) {
        broken = {Region{{}, true}};
    }
    for (Region& after : broken) {
        const std::vector<Limit> dice = take_dice(model, after);
        for (const EdgeId id : tests) {
            const Edge& edge = model.edges[id];
            if (inquiry.rules_out(edge)) {
                continue;
            }
            if (!inquiry.spend(inquiry.solver.take_work() / 32)) {
                return std::nullopt;
            }
            // The game has not had its turn yet when the condition is tested.
            const Edge tested{.guard = edge.guard,
                              .effects = is_choice(model, edge) ? std::vector<Effect>() : edge.effects};
            for (Region& region : inquiry.solver.before(tested, after)) {
                for (const Limit& die : dice) {
                    region = inquiry.solver.with(std::move(region), die.slot, die.values);
                }
                targets.push_back({edge.from, std::move(region), id});
            }
        }
    }
    return targets;
}

} // namespace plotc::verify
