#include "runtime/order.hpp"

#include "plotc/player.hpp"
#include "runtime/format.hpp"

namespace plotc {
namespace {

/// The same for as long as the form stands still, and unrelated to what any other form, instance or key gets.
std::uint64_t shuffle_seed(const Bundle& bundle, const State& state, InstanceId instance, const Form& form,
                           const Position& position) {
    std::string name = form_key(bundle.spell(form.id), form.number) + "\n" +
                       bundle.instances[base_of(bundle, state, instance)].name + "\n";
    if (!bundle.instances.contains(instance)) {
        name += state.keyed[raw(instance) - bundle.instances.size()].key;
    }
    const std::uint64_t moves = static_cast<std::uint64_t>(position.rounds) * max_parts + position.shown.size();
    return SplitMix64::mix(*state.luck ^ format::crc32(name)) + moves * SplitMix64::increment;
}

std::vector<std::int32_t> parts_but(std::uint32_t count, std::span<const std::int32_t> left_out) {
    std::vector<std::int32_t> parts;
    for (std::int32_t part = 1; part <= static_cast<std::int32_t>(count); ++part) {
        if (std::ranges::find(left_out, part) == left_out.end()) {
            parts.push_back(part);
        }
    }
    return parts;
}

Picked pick_of(const State& state, InstanceId instance, StepId choice) {
    const std::int32_t* kept = state.picks.find(instance, choice);
    return kept != nullptr ? static_cast<Picked>(std::min<std::int32_t>(*kept, PickedLast)) : NotPicked;
}

/// Turns each of the group's members that is `from` into `to`.
void change_picks(const Bundle& bundle, State& state, InstanceId instance, const Step& group, Picked from, Picked to) {
    for (StepId id = group.next; id != none<StepId>; id = bundle.steps[id].other) {
        if (pick_of(state, instance, id) != from) {
            continue;
        }
        if (to == NotPicked) {
            state.picks.erase(instance, id);
        } else {
            state.picks.at(instance, id) = to;
        }
    }
}

} // namespace

std::string form_key(std::string id, std::uint32_t number) {
    return number == 0 ? std::move(id) : id + "/" + std::to_string(number);
}

std::int32_t current_part(const Bundle& bundle, const State& state, Host& host, InstanceId instance, FormId id) {
    static const Position unmoved;
    if (instance == none<InstanceId>) {
        throw Fault("text varies where a constant is needed");
    }
    const Form& form = bundle.forms[id];
    const Position* kept = state.positions.find(instance, id);
    const Position& position = kept != nullptr ? *kept : unmoved;
    if (form.order != Order::Shuffle || form.parts == 1) {
        const auto parts = static_cast<std::int32_t>(form.parts);
        const std::int32_t last = position.shown.empty() ? 0 : position.shown.back();
        return last < parts ? last + 1 : (form.order == Order::Sequence ? parts : 1);
    }
    std::vector<std::int32_t> left = parts_but(form.parts, position.shown);
    if (left.empty()) {
        left = parts_but(form.parts, std::span(position.shown).last(1));
    }
    const auto last = static_cast<std::int32_t>(left.size() - 1);
    if (last == 0) {
        return left.front();
    }
    return left.at(static_cast<std::size_t>(
        state.luck ? SplitMix64(shuffle_seed(bundle, state, instance, form, position)).between(0, last)
                   : host.random(0, last)));
}

void take_turns(const Bundle& bundle, State& state, std::span<const Turn> turns) {
    for (const Turn& turn : turns) {
        // A line can show one `let` twice, and that is one turn.
        const auto is_same = [&](const Turn& other) {
            return other.form == turn.form && other.instance == turn.instance;
        };
        if (&*std::ranges::find_if(turns, is_same) != &turn) {
            continue;
        }
        Position& position = state.positions.at(turn.instance, turn.form);
        if (bundle.forms[turn.form].order != Order::Shuffle) {
            position.shown.clear();
        } else if (std::ranges::find(position.shown, turn.part) != position.shown.end()) {
            position.shown.clear();
            position.rounds =
                state.luck && position.rounds < std::numeric_limits<std::int32_t>::max() ? position.rounds + 1 : 0;
        }
        position.shown.push_back(turn.part);
    }
}

void keep_next_in_order(const Bundle& bundle, State& state, InstanceId instance, const Step& group,
                        std::vector<Offer>& open) {
    const auto pick = [&](const Offer& offer) { return pick_of(state, instance, offer.step); };
    if (group.order() == Order::Shuffle) {
        if (std::ranges::find(open, NotPicked, pick) == open.end()) {
            change_picks(bundle, state, instance, group, PickedThisRound, NotPicked);
            if (std::ranges::find(open, NotPicked, pick) != open.end()) {
                std::erase_if(open, [&](const Offer& offer) { return pick(offer) != NotPicked; });
            }
            // The last pick belongs to the round that is over.
            change_picks(bundle, state, instance, group, PickedLast, NotPicked);
        }
        std::erase_if(open, [&](const Offer& offer) { return pick(offer) != NotPicked; });
    } else if (group.order() != Order::Random) {
        std::optional<StepId> last;
        for (StepId id = group.next; id != none<StepId>; id = bundle.steps[id].other) {
            last = pick_of(state, instance, id) == PickedLast ? std::optional(id) : last;
        }
        auto next = std::ranges::find_if(open, [&](const Offer& offer) { return !last || offer.step > *last; });
        next = next != open.end() ? next : (group.order() == Order::Cycle ? open.begin() : open.end() - 1);
        open = {std::move(*next)};
    }
}

void note_pick(const Bundle& bundle, State& state, InstanceId instance, const Step& group, StepId choice) {
    if (group.order() != Order::Random) {
        change_picks(bundle, state, instance, group, PickedLast,
                     group.order() == Order::Shuffle ? PickedThisRound : NotPicked);
        state.picks.at(instance, choice) = PickedLast;
    }
}

} // namespace plotc
