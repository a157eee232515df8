#include "verify/model.hpp"

namespace plotc::verify {
namespace {

constexpr std::size_t most_sites = 1'000'000;
/// How many more spots than sites the `Play`s may make.
constexpr std::size_t most_extra_spots = 300'000;

} // namespace

Model::Model(const Story& source, std::set<VariableId> counters)
    : story(source), bundle(source.bundle), slots(bundle, std::move(counters)), terms(slots) {
    Translator translator(bundle, slots, terms);
    for (const Entry& entry : bundle.entries) {
        add_site(frame_at_start(bundle, entry.link));
    }
    for (SiteId id{}; sites.contains(id); id = following(id)) {
        const Frame frame = sites[id].frame;
        std::vector<Outcome> outcomes = outcomes_at(*this, translator, frame);
        std::vector<TermId> used;
        for (const Outcome& outcome : outcomes) {
            if (outcome.flow <= Outcome::Flow::Play) {
                add_site(outcome.to);
            }
            if (outcome.flow == Outcome::Flow::Play) {
                add_site({frame.instance, frame.node, bundle.steps[frame.step].next});
            }
            used.push_back(outcome.guard);
            for (const Effect& effect : outcome.effects) {
                used.push_back(effect.value);
            }
        }
        sites[id].outcomes = std::move(outcomes);
        sites[id].reads = terms.reads(std::move(used));
    }
}

std::unique_ptr<Model> Model::of(const Story& story) {
    // Which ints are counters shows only in the terms, and changes the terms.
    auto model = std::make_unique<Model>(story, std::set<VariableId>());
    if (std::set<VariableId> counters = model->find_counters(); !counters.empty()) {
        model.reset();
        model = std::make_unique<Model>(story, std::move(counters));
    }
    model->lay_out();
    return model;
}

void Model::add_site(const Frame& frame) {
    if (site_ids_.emplace(key_of(frame), sites.next_id()).second) {
        sites.add({frame});
    }
    if (sites.size() > most_sites) {
        throw TooLarge("it has more than a million steps, counting each instance");
    }
}

std::set<VariableId> Model::find_counters() const {
    std::set<VariableId> counters;
    std::set<VariableId> computed;
    for (const Site& site : sites) {
        for (const Outcome& outcome : site.outcomes) {
            for (const Effect& effect : outcome.effects) {
                const Slot& slot = slots[effect.slot];
                if (slot.type.kind != Kind::Int || (slot.type.low != -endless && slot.type.high != endless)) {
                    continue;
                }
                if (terms.step_of(effect.value, effect.slot)) {
                    counters.insert(VariableId{slot.id});
                } else if (terms[effect.value].is != Term::Is::Constant) {
                    computed.insert(VariableId{slot.id});
                }
            }
        }
    }
    std::erase_if(counters, [&](VariableId id) { return computed.contains(id); });
    return counters;
}

void Model::lay_out() {
    spots.add({});
    for (std::uint32_t index = 0; index < bundle.entries.size(); ++index) {
        Edge edge{between_runs, add_spot(between_runs, frame_at_start(bundle, bundle.entries[index].link)),
                  always,       StepId{index},
                  true,         bundle.entries[index].once};
        if (edge.spends) {
            const SlotId started = slots.mark(Slot::Is::Started, none<InstanceId>, index);
            edge.guard = terms.negation(terms.read(started));
            edge.effects.push_back({started, always});
        }
        edges.add(std::move(edge));
    }
    spots[between_runs].out = edges.ids();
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

SpotId Model::add_spot(SpotId caller, const Frame& frame) {
    const SiteId site = site_ids_.at(key_of(frame));
    const auto [place, is_new] = spot_ids_.emplace(std::uint64_t{raw(caller)} << 32U | raw(site), spots.next_id());
    return is_new ? spots.add({site, caller, spots[caller].depth + 1}) : place->second;
}

SpotId Model::spot_of(std::span<const Frame> stack) const {
    SpotId spot = between_runs;
    for (const Frame& frame : stack) {
        const auto place = spot_ids_.find(std::uint64_t{raw(spot)} << 32U | raw(site_ids_.at(key_of(frame))));
        if (place == spot_ids_.end()) {
            return none<SpotId>;
        }
        spot = place->second;
    }
    return spot;
}

bool Model::is_menu(SpotId spot) const {
    return spot != between_runs && bundle.steps[frame_of(spot).step].action == Action::Menu;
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

void Model::connect(SpotId from, const Outcome& outcome) {
    using Flow = Outcome::Flow;
    Edge edge{from,           between_runs,   outcome.guard,   outcome.member,
              outcome.yields, outcome.spends, outcome.effects, outcome.goals};
    const SpotId caller = spots[from].caller;
    const StepId step = frame_of(from).step;
    if (outcome.flow == Flow::Next) {
        edge.to = add_spot(caller, outcome.to);
    } else if (outcome.flow == Flow::Jump) {
        count_visit(edge, from);
        edge.to = add_spot(caller, outcome.to);
    } else if (outcome.flow == Flow::Play && spots[from].depth > max_nested_plays) {
        edge.goals = {{Goal::Is::Faults, step}};
    } else if (outcome.flow == Flow::Play) {
        if (spots.size() > sites.size() + most_extra_spots) {
            is_cut_short = true;
            return;
        }
        edge.to = add_spot(from, outcome.to);
    } else if (outcome.flow == Flow::Return && caller != between_runs) {
        count_visit(edge, from);
        Frame back = frame_of(caller);
        back.step = bundle.steps[back.step].next;
        edge.to = add_spot(spots[caller].caller, back);
    } else if (outcome.flow != Flow::Fault) {
        for (SpotId left = from; left != between_runs; left = spots[left].caller) {
            count_visit(edge, left);
        }
        edge.goals.push_back({Goal::Is::EndsRun, step});
    }
    edge.yields |= edge.to == between_runs;
    edges.add(std::move(edge));
}

} // namespace plotc::verify
