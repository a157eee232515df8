// Cuts the detours out of a playthrough. A detour leaves a menu, or the time between runs, and comes back to it.
// First go those that change nothing which is read later; then others are left out on trial, and the rest replayed.
#include "verify/inquiry.hpp"
#include "verify/past.hpp"

#include <bit>

namespace plotc::verify {
namespace {

/// The moves from one menu or start up to the next.
struct Leg {
    SpotId spot{};
    std::vector<Move> moves;
    std::vector<SlotId> reads;
    std::vector<SlotId> changes;
    std::size_t steps = 0;
};

/// Repeats a leg's moves as far as they still fit.
class Repeater final : public Decider {
  public:
    Repeater(const Model& model, const Leg& leg)
        : model_(model), moves_(leg.moves), is_used_(leg.moves.size(), false) {}

    std::size_t pick(std::span<const std::uint32_t> open, bool is_entry) override {
        const Move* move =
            take([&](const Move& one) { return one.is == (is_entry ? Move::Is::Start : Move::Is::Choose); });
        const auto found = move != nullptr ? std::ranges::find(open, move->subject) : open.end();
        is_lost |= found == open.end();
        return is_lost ? 0 : static_cast<std::size_t>(found - open.begin());
    }

    std::int32_t roll(std::int32_t low, std::int32_t high) override {
        const Move* move = take([](const Move& one) { return one.is == Move::Is::Roll; });
        return move != nullptr ? std::clamp(as<std::int32_t>(move->value), low, high) : low;
    }

    Value supply(const Input& input) override {
        const Move* move = take([&](const Move& one) {
            return one.is == (input.is_call ? Move::Is::Answer : Move::Is::Set) &&
                   one.subject == (input.id & ~old_mark) && !one.is_repeat;
        });
        return move != nullptr ? move->value : zero_of(type_of(model_, input));
    }

    bool breaks_in(Move::Is move, std::uint32_t steps) override {
        return take([&](const Move& one) { return one.is == move && one.subject == steps; }) != nullptr;
    }

    bool is_lost = false;

  private:
    template <class Fits> const Move* take(Fits fits) {
        for (; first_ < moves_.size() && (is_used_[first_] || moves_[first_].is_repeat); ++first_) {
        }
        for (std::size_t i = first_; i < moves_.size(); ++i) {
            if (!is_used_[i] && fits(moves_[i])) {
                is_used_[i] = true;
                return &moves_[i];
            }
        }
        return nullptr;
    }

    const Model& model_;
    const std::vector<Move>& moves_;
    std::vector<bool> is_used_;
    std::size_t first_ = 0;
};

std::vector<Leg> legs_of(const Trail& trail) {
    std::vector<Leg> legs;
    for (const Move& move : trail.history.moves()) {
        if (move.is == Move::Is::Start || move.is == Move::Is::Choose) {
            // What a menu's guards asked for belongs to the choice made there.
            std::vector<Move> asked;
            for (; move.is == Move::Is::Choose && legs.back().moves.back().is > Move::Is::Choose &&
                   legs.back().moves.back().is < Move::Is::Stop && legs.back().moves.back().tick == move.tick;
                 legs.back().moves.pop_back()) {
                asked.push_back(legs.back().moves.back());
            }
            legs.push_back({between_runs, {asked.rbegin(), asked.rend()}});
        }
        legs.back().moves.push_back(move);
    }
    return legs;
}

class Shortener {
  public:
    Shortener(const Model& model, const Trail& trail, const Test& test)
        : model_(model), trail_(trail), test_(test), best_(model), legs_(legs_of(trail)) {}

    Playthrough run(std::uint64_t effort, std::vector<SlotId> tested) {
        study();
        append(legs_.back().reads, std::move(tested));
        attempt(without_idle_detours());
        spent_ = 0;
        for (std::size_t reach = std::bit_ceil(legs_.size()); reach > 0 && spent_ < effort; reach /= 2) {
            for (std::size_t from = 0; from + 1 < legs_.size() && spent_ < effort;) {
                std::size_t to = std::min(from + reach, legs_.size() - 1);
                for (; to > from && legs_[to].spot != legs_[from].spot; --to) {
                }
                std::vector<Leg> rest;
                for (std::size_t i = 0; to > from && i < legs_.size(); ++i) {
                    if (i < from || i >= to) {
                        rest.push_back({legs_[i].spot, legs_[i].moves, {}, {}, legs_[i].steps});
                    }
                }
                from += to > from && attempt(std::move(rest)) ? 0 : std::max<std::size_t>(1, reach / 4);
            }
        }
        return std::move(best_);
    }

  private:
    /// Plays the whole trail once, to learn what each leg reads and changes.
    void study() {
        for (Leg& leg : legs_) {
            const std::size_t index = static_cast<std::size_t>(&leg - legs_.data());
            const Move* next = index + 1 < legs_.size() ? &legs_[index + 1].moves.front() : nullptr;
            const bool ends_run = next != nullptr && next->is == Move::Is::Start;
            const std::uint64_t last_tick = next != nullptr ? next->tick : trail_.ticks;
            Repeater repeater(model_, leg);
            leg.spot = best_.spot();
            do {
                study_step(leg, repeater, next == nullptr && best_.ticks() + 1 == last_tick);
            } while (!best_.state().stack.empty() && (ends_run || best_.ticks() < last_tick));
        }
    }

    void study_step(Leg& leg, Repeater& repeater, bool is_last) {
        ++leg.steps;
        const SpotId spot = best_.spot();
        std::vector<std::pair<SlotId, std::optional<double>>> before;
        const IdRange<EdgeId> edges =
            spot == none<SpotId> || model_.is_between_runs(spot) ? IdRange<EdgeId>() : model_.spots[spot].out;
        for (const EdgeId id : edges) {
            for (const Effect& effect : model_.edges[id].effects) {
                before.emplace_back(effect.slot, best_.read(effect.slot));
            }
        }
        const StepId member = best_.advance(repeater).member;
        for (const auto& [slot, value] : before) {
            if (best_.read(slot) != value) {
                leg.changes.push_back(slot);
            }
        }
        for (const EdgeId id : edges) {
            if (const Edge& edge = model_.edges[id];
                member != none<StepId> && edge.member == member && !is_last && model_.is_menu(spot)) {
                append(leg.reads, model_.terms.reads({edge.guard}));
                return;
            }
        }
        std::vector<TermId> used;
        for (const EdgeId id : edges) {
            used.push_back(model_.edges[id].guard);
            std::ranges::transform(model_.edges[id].effects, std::back_inserter(used), &Effect::value);
        }
        append(leg.reads, model_.terms.reads(std::move(used)));
    }

    std::vector<Leg> without_idle_detours() const {
        Table<SlotId, bool> is_needed(model_.slots.size(), false);
        std::vector<Leg> kept;
        for (std::size_t at = legs_.size(); at-- > 0;) {
            kept.push_back(legs_[at]);
            for (const SlotId slot : legs_[at].reads) {
                is_needed[slot] = true;
            }
            const SpotId spot = legs_[at].spot;
            for (std::size_t from = at; from-- > 0 && std::ranges::none_of(legs_[from].changes, [&](SlotId slot) {
                                            return is_needed[slot];
                                        });) {
                at = legs_[from].spot == spot ? from : at;
            }
        }
        std::ranges::reverse(kept);
        return kept;
    }

    /// Keeps `legs` if they still lead there.
    bool attempt(std::vector<Leg> legs) {
        Playthrough play(model_);
        for (const Leg& leg : legs) {
            Repeater repeater(model_, leg);
            const SpotId next = &leg == &legs.back() ? none<SpotId> : (&leg + 1)->spot;
            for (std::size_t count = 0;
                 count == 0 || (count < 2 * leg.steps + 20 && !play.state().stack.empty() && play.spot() != next);
                 ++count) {
                if (play.is_over()) {
                    return false;
                }
                ++spent_;
                if (const Turn turn = play.advance(repeater); test_(play, turn)) {
                    legs.resize(static_cast<std::size_t>(&leg - legs.data()) + 1);
                    legs_ = std::move(legs);
                    best_ = std::move(play);
                    return true;
                }
                if (repeater.is_lost) {
                    return false;
                }
            }
        }
        return false;
    }

    const Model& model_;
    const Trail& trail_;
    const Test& test_;
    Playthrough best_;
    std::vector<Leg> legs_;
    std::uint64_t spent_ = 0;
};

} // namespace

std::uint64_t shortening_effort(const Model& model) {
    constexpr std::uint64_t most_steps = 600'000;
    std::size_t widest_menu = 0;
    for (const Site& site : model.sites) {
        widest_menu = std::max(widest_menu, site.outcomes.size());
    }
    return most_steps / (1 + widest_menu / 32);
}

Playthrough shorten(const Model& model, const Trail& trail, const Test& test, std::uint64_t effort,
                    std::vector<SlotId> tested) {
    return Shortener(model, trail, test).run(effort, std::move(tested));
}

} // namespace plotc::verify
