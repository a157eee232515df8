// From sites to the graph of spots, in which each `Play` has its own copy of what it runs.
#include "verify/past.hpp"

namespace plotc::verify {

/// How many more spots than sites the `Play`s may make.
constexpr std::size_t most_extra_spots = 300'000;

void Model::lay_out(const Past* past) {
    spots.add({});
    for (std::uint32_t index = 0; index < bundle.entries.size(); ++index) {
        Edge edge{between_runs,
                  add_spot(between_runs, frame_at_start(bundle, bundle.entries[index].link), entrances_[index].binding),
                  always,
                  StepId{index},
                  true,
                  bundle.entries[index].once,
                  entrances_[index].effects};
        if (edge.spends) {
            const SlotId started = slots.mark(Slot::Is::Started, none<InstanceId>, index);
            edge.guard = terms.negation(terms.read(started));
            edge.effects.push_back({started, always});
        }
        if (const SlotId begun = slots.find(Slot::Is::Begun, none<InstanceId>, index); begun != none<SlotId>) {
            const SlotId rerun = slots.mark(Slot::Is::Rerun, none<InstanceId>, 0);
            const TermId was_rerun = terms.read(rerun);
            edge.effects.push_back({rerun, terms.either(was_rerun, terms.read(begun))});
            edge.effects.push_back({begun, always});
        }
        edges.add(std::move(edge));
    }
    spots[between_runs].out = edges.ids();
    for (const Crossing& crossing : past != nullptr ? std::span(past->crossings) : std::span<const Crossing>()) {
        SpotId spot = between_runs;
        for (std::size_t index = 0; index < crossing.stack.size(); ++index) {
            spot = add_spot(spot, crossing.stack[index], bindings.find(crossing.stack, crossing.arguments, index));
            // The graft fills these, and must find them there.
            Edge unused;
            keep_arguments(unused, spot, false);
        }
    }
    for (SpotId id{1}; spots.contains(id); id = following(id)) {
        const EdgeId first = edges.next_id();
        for (const Outcome& outcome : sites[spots[id].site].outcomes) {
            connect(id, outcome);
        }
        spots[id].out = {first, edges.next_id()};
    }
    for (const EdgeId id : edges.ids()) {
        spots[edges[id].to].in.push_back(id);
    }
}

SpotId Model::add_spot(SpotId caller, const Frame& frame, BindingId binding) {
    const SiteId site = site_ids_.at(key_of(frame, binding));
    const auto [found, is_new] = spot_ids_.emplace(std::uint64_t{raw(caller)} << 32U | raw(site), spots.next_id());
    return is_new
               ? spots.add(
                     {site, caller, spots[caller].depth + 1, {}, {}, bundle.steps[frame.step].action == Action::Menu})
               : found->second;
}

const Site* Model::site_in(const State& state) const {
    const BindingId binding = bindings.find(state.stack, state.arguments, state.stack.size() - 1);
    const auto site = site_ids_.find(key_of(state.stack.back(), binding));
    return site != site_ids_.end() ? &sites[site->second] : nullptr;
}

SpotId Model::spot_of(std::span<const Frame> stack, std::span<const Arguments> arguments) const {
    SpotId spot = between_runs;
    for (std::size_t index = 0; index < stack.size(); ++index) {
        const auto site = site_ids_.find(key_of(stack[index], bindings.find(stack, arguments, index)));
        const auto found = site == site_ids_.end()
                               ? spot_ids_.end()
                               : spot_ids_.find(std::uint64_t{raw(spot)} << 32U | raw(site->second));
        if (found == spot_ids_.end()) {
            return none<SpotId>;
        }
        spot = found->second;
    }
    return spot;
}

std::vector<SpotId> Model::spots_in(Link place) const {
    std::vector<SpotId> found;
    for (const SpotId spot : spots.ids()) {
        if (spots[spot].site != none<SiteId> && place_of(spot) == place) {
            found.push_back(spot);
        }
    }
    return found;
}

void Model::mark_arrivals(Link place) {
    const SlotId reached = arrivals[place] = slots.mark(Slot::Is::Reached, place.instance, raw(place.node));
    for (const SpotId spot : spots_in(place)) {
        for (const EdgeId id : spots[spot].in) {
            if (edges[id].from == between_runs || place_of(edges[id].from) != place) {
                edges[id].effects.push_back({reached, always});
            }
        }
    }
}

void Model::count_visit(Edge& edge, SpotId left) {
    const SlotId slot = slots.find(Slot::Is::Visits, frame_of(left).instance, raw(frame_of(left).node));
    if (slot == none<SlotId>) {
        return;
    }
    double count = 1;
    if (const auto earlier = std::ranges::find(edge.effects, slot, &Effect::slot); earlier != edge.effects.end()) {
        count += terms.step_of(earlier->value, slot).value_or(0);
        edge.effects.erase(earlier);
    }
    const TermId visits = terms.read(slot);
    edge.effects.push_back({slot, terms.make(Op::Add, Kind::Int, visits, terms.constant(count, Kind::Int))});
}

/// What a `Play` runs may enter the waiting node again, so that node's arguments are put aside until flow is back.
void Model::keep_arguments(Edge& edge, SpotId waiting, bool is_back) {
    for (const ParameterId id : bundle.nodes[frame_of(waiting).node].parameters) {
        if (!bindings.varying().contains(id)) {
            continue;
        }
        const std::vector<SlotId> own = slots.argument(id);
        const std::vector<SlotId> aside = slots.argument(id, spots[waiting].depth);
        for (std::size_t i = 0; i < own.size(); ++i) {
            edge.effects.push_back({is_back ? own[i] : aside[i], terms.read(is_back ? aside[i] : own[i])});
        }
    }
}

void Model::connect(SpotId from, const Outcome& outcome) {
    using Flow = Outcome::Flow;
    Edge edge{from,           between_runs,   outcome.guard,   outcome.member,
              outcome.yields, outcome.spends, outcome.effects, outcome.goals};
    const SpotId caller = spots[from].caller;
    const StepId step = frame_of(from).step;
    // A game that says where to detour is not expected to name a node that is under way.
    if (outcome.flow == Flow::Play && sites[spots[from].site].may_end) {
        for (SpotId under_way = from; under_way != between_runs; under_way = spots[under_way].caller) {
            if (frame_of(under_way).node == outcome.to.node) {
                return;
            }
        }
    }
    if (outcome.flow == Flow::Next) {
        edge.to = add_spot(caller, outcome.to, outcome.binding);
    } else if (outcome.flow == Flow::Jump) {
        const SpotId kept = bundle.dialect_of(frame_of(from).node).jump_ends_plays ? between_runs : caller;
        for (SpotId left = from; left != kept; left = spots[left].caller) {
            count_visit(edge, left);
        }
        edge.to = add_spot(kept, outcome.to, outcome.binding);
    } else if (outcome.flow == Flow::Play && spots[from].depth > max_nested_plays) {
        edge.goals = {{Goal::Is::Faults, step}};
    } else if (outcome.flow == Flow::Play) {
        if (spots.size() > sites.size() + most_extra_spots) {
            is_cut_short = true;
            return;
        }
        keep_arguments(edge, from, false);
        edge.to = add_spot(from, outcome.to, outcome.binding);
    } else if (outcome.flow == Flow::Return && caller != between_runs) {
        count_visit(edge, from);
        Frame back = frame_of(caller);
        back.step = bundle.steps[back.step].next;
        edge.to = add_spot(spots[caller].caller, back, sites[spots[caller].site].binding);
        keep_arguments(edge, caller, true);
    } else if (outcome.flow != Flow::Fault) {
        for (SpotId left = from; left != between_runs; left = spots[left].caller) {
            count_visit(edge, left);
        }
        edge.goals.push_back({Goal::Is::EndsRun, step});
    }
    edge.yields |= edge.to == between_runs;
    if (const Site::Stops stops = sites[spots[from].site].stops;
        stops >= Site::Stops::Granted && edge.to != between_runs) {
        Edge& stop = edges[edges.add(edge)];
        stop.to = between_runs;
        stop.interruption = Move::Is::Stop;
        if (stops == Site::Stops::Yes) {
            stop.goals.push_back({Goal::Is::EndsRun, step});
        }
    }
    edges.add(std::move(edge));
}

} // namespace plotc::verify
