// What claims are held to: the graph of every state that a plain exhaustive search has met.
#pragma once

#include "base/digraph.hpp"
#include "verify/claims.hpp"

#include <catch2/catch.hpp>
#include <set>

namespace plotc::test {

/// The code of each `let` or smart variable whose name starts with `claim`.
inline std::vector<CodeId> claimed_in(const Bundle& bundle) {
    std::vector<CodeId> conditions;
    for (const Variable& variable : bundle.variables) {
        if (variable.name.starts_with("claim")) {
            conditions.push_back(variable.value);
        }
    }
    return conditions;
}

inline bool holds_in(const Bundle& bundle, const State& state, Host& host, CodeId condition) {
    try {
        return as<bool>(evaluate(bundle, state, host, condition, none<InstanceId>).back());
    } catch (const Fault&) {
        return false;
    }
}

inline Link place_of(const State& state) {
    return state.stack.empty() ? Link{} : Link{state.stack.back().instance, state.stack.back().node};
}

/// State 0 is the first.
struct PlainChart {
    std::vector<Link> places;
    std::vector<Digraph::Edge> links;
    std::set<CodeId> broken;

    /// The states that can be come to without passing `place`, and that do not lead there.
    std::set<std::uint32_t> lost_to(Link place) const {
        std::vector<bool> leads_there(places.size());
        std::vector<bool> comes_before(places.size());
        comes_before[0] = true;
        for (bool has_grown = true; std::exchange(has_grown, false);) {
            for (const auto [from, to] : links) {
                if (!leads_there[from] && (leads_there[to] || places[to] == place)) {
                    has_grown = leads_there[from] = true;
                }
                if (comes_before[from] && !comes_before[to] && places[to] != place) {
                    has_grown = comes_before[to] = true;
                }
            }
        }
        std::set<std::uint32_t> lost;
        for (std::uint32_t state = 0; state < places.size(); ++state) {
            if (comes_before[state] && !leads_there[state]) {
                lost.insert(state);
            }
        }
        return lost;
    }

    bool is_true(const verify::Claim& claim) const {
        switch (claim.is) {
        case verify::Claim::Is::CanReach: return std::ranges::count(places, claim.place) > 0;
        case verify::Claim::Is::NeverReach: return std::ranges::count(places, claim.place) == 0;
        case verify::Claim::Is::CanAlwaysReach: return lost_to(claim.place).empty();
        case verify::Claim::Is::Always: break;
        }
        return !broken.contains(claim.condition);
    }
};

/// How often each kind of claim has had each ruling.
using RulingCounts = std::map<std::pair<verify::Claim::Is, verify::Ruling::Is>, int>;

/// `search` has a `chart`, says whether a witness `ends_in` one of some states, and whether a condition `may_fail`.
template <class Search>
void hold_claims_to(const Story& story, Search& search, const verify::Settings& settings, RulingCounts& met) {
    using Is = verify::Claim::Is;
    const Bundle& bundle = story.bundle;
    std::vector<verify::Claim> claims;
    for (const NodeId node : bundle.nodes.ids()) {
        for (const Is is : {Is::CanReach, Is::NeverReach, Is::CanAlwaysReach}) {
            claims.push_back({is, {InstanceId{raw(bundle.nodes[node].graph)}, node}});
        }
    }
    for (const CodeId condition : claimed_in(bundle)) {
        claims.push_back({Is::Always, {}, condition});
    }
    const verify::Rulings rulings = verify::decide_claims(story, claims, settings);
    for (std::size_t i = 0; i < claims.size(); ++i) {
        const verify::Claim& claim = claims[i];
        const verify::Ruling& ruling = rulings.of.at(i);
        INFO("claim " << i << ", surveys: " << settings.surveys);
        ++met[{claim.is, ruling.is}];
        if (ruling.is == verify::Ruling::Is::Undecided) {
            continue;
        }
        const bool is_true = search.chart.is_true(claim);
        REQUIRE((ruling.is == verify::Ruling::Is::Proved) == is_true);
        const bool has_way = claim.is == Is::Always || search.chart.is_true({Is::CanReach, claim.place});
        REQUIRE((!has_way || ruling.witness.has_value() == (is_true == (claim.is == Is::CanReach))));
        if (!ruling.witness) {
            continue;
        }
        JsonWriter json;
        verify::write_witness(json, bundle, *ruling.witness);
        const verify::Witness witness = verify::read_witness(bundle, json.finish(), "it");
        std::optional<Event> last;
        const State end = verify::replay(bundle, witness, {[&](const Event& event) { last = event; }});
        if (claim.is == Is::Always) {
            REQUIRE((last && !std::holds_alternative<Command>(*last)));
            REQUIRE(search.may_fail(end, claim.condition));
        } else if (claim.is == Is::CanAlwaysReach) {
            REQUIRE(search.ends_in(witness, end, search.chart.lost_to(claim.place)));
        } else {
            REQUIRE((place_of(end) == claim.place));
        }
    }
}

/// Each kind must have been both proved and refuted, and at most one claim in `rarity` left undecided.
inline void require_decided(RulingCounts met, int rarity) {
    using Is = verify::Claim::Is;
    for (const Is is : {Is::CanReach, Is::NeverReach, Is::CanAlwaysReach, Is::Always}) {
        const int proved = met[{is, verify::Ruling::Is::Proved}];
        const int refuted = met[{is, verify::Ruling::Is::Refuted}];
        const int undecided = met[{is, verify::Ruling::Is::Undecided}];
        INFO("kind " << static_cast<int>(is) << ": " << proved << " proved, " << refuted << " refuted");
        REQUIRE((proved > 0 && refuted > 0));
        REQUIRE(undecided <= (proved + refuted) / rarity);
    }
}

} // namespace plotc::test
