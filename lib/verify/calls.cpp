// A game function must give the same result for the same arguments only until the game has control again. So if it is
// never called twice in between, each call is as free as a die, and what its arguments are does not matter.
#include "verify/model.hpp"

namespace plotc::verify {
namespace {

std::multiset<FunctionId> calls_among(const Model& model, std::span<const SlotId> reads) {
    std::multiset<FunctionId> calls;
    for (const SlotId id : reads) {
        if (const Slot& slot = model.slots[id]; slot.is == Slot::Is::Call || slot.is == Slot::Is::LooseCall) {
            calls.insert(FunctionId{slot.id});
        }
    }
    return calls;
}

/// It says yes where it would have to look far, or to follow a return.
bool may_call_again(const Model& model, const Site& start, FunctionId function) {
    constexpr std::size_t most_sites_seen = 200;
    std::set<const Site*> seen;
    for (std::vector<const Site*> pending{&start}; !pending.empty();) {
        const Site& site = *pending.back();
        pending.pop_back();
        for (const Outcome& outcome : site.outcomes) {
            if (outcome.yields || outcome.flow == Outcome::Flow::End || outcome.flow == Outcome::Flow::Fault) {
                continue;
            }
            if (outcome.flow == Outcome::Flow::Return) {
                if (model.has_plays) {
                    return true;
                }
                continue;
            }
            const Site& next = model.site_after(outcome);
            if (seen.size() > most_sites_seen || calls_among(model, next.reads).contains(function)) {
                return true;
            }
            if (seen.insert(&next).second) {
                pending.push_back(&next);
            }
        }
    }
    return false;
}

} // namespace

std::set<FunctionId> find_lone_functions(const Model& model) {
    std::set<FunctionId> lone;
    for (const SlotId id : model.slots.ids()) {
        if (model.slots[id].is == Slot::Is::LooseCall) {
            lone.insert(FunctionId{model.slots[id].id});
        }
    }
    for (const Condition& condition : model.conditions) {
        for (const FunctionId function : calls_among(model, condition.reads)) {
            lone.erase(function);
        }
    }
    for (const Site& site : lone.empty() ? std::span<const Site>() : std::span(model.sites.rows())) {
        const std::multiset<FunctionId> calls = calls_among(model, site.reads);
        for (const FunctionId function : calls) {
            if (lone.contains(function) && (calls.count(function) > 1 || may_call_again(model, site, function))) {
                lone.erase(function);
            }
        }
    }
    return lone;
}

} // namespace plotc::verify
