#include "verify/model.hpp"

namespace plotc::verify {
namespace {

constexpr std::size_t most_sites = 1'000'000;
/// How many more spots than sites the `Play`s may make.
constexpr std::size_t most_extra_spots = 300'000;
/// How many times a fraction is followed from one variable to the next, before all are taken to hold one.
constexpr int most_rounds = 8;

Roles roles_in_yarn(const Story& story) {
    Roles roles{.game_variables = find_game_variables(story)};
    for (const FunctionId id : story.bundle.functions.ids()) {
        if (story.declared_at(Symbol::Is::Function, raw(id)) == Span()) {
            roles.undeclared_functions.insert(id);
        }
    }
    return roles;
}

} // namespace

Model::Model(const Story& source, Roles roles, Titles story_titles)
    : story(source), bundle(source.bundle), titles(std::move(story_titles)), slots(bundle, std::move(roles)),
      terms(slots) {
    FormulaBuilder formulas(bundle, slots, terms, titles);
    for (const Entry& entry : bundle.entries) {
        add_site(frame_at_start(bundle, entry.link));
    }
    for (SiteId id{}; sites.contains(id); id = following(id)) {
        const Frame frame = sites[id].frame;
        std::vector<Outcome> outcomes = outcomes_at(*this, formulas, frame);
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
        sites[id].may_end = conventions_of(bundle, frame.node).game_may_end_runs && may_end_conversation(story, frame);
    }
}

std::unique_ptr<Model> Model::of(const Story& story) {
    const Conventions& conventions = conventions_of(story.bundle);
    Roles roles = conventions.leaves_game_unstated ? roles_in_yarn(story) : Roles();
    const Titles titles = conventions.has_computed_links ? find_titles(story, roles.game_variables) : Titles();
    std::unique_ptr<Model> model;
    const auto build = [&] {
        model.reset();
        model = std::make_unique<Model>(story, roles, titles);
    };
    // Which numbers are whole and which ints are counters shows only in the terms, and changes the terms.
    build();
    for (int round = 0; conventions.has_only_floats; ++round) {
        std::set<VariableId> fractional = model->find_fractional();
        if (fractional.empty()) {
            break;
        }
        roles.fractional.merge(fractional);
        for (const VariableId id : round == most_rounds ? story.bundle.variables.ids() : IdRange<VariableId>()) {
            roles.fractional.insert(id);
        }
        build();
    }
    if (roles.counters = model->find_counters(); !roles.counters.empty()) {
        build();
    }
    if (conventions.has_only_floats) {
        keep_sums(*model);
    }
    if (conventions.leaves_game_unstated) {
        excuse_unstated(*model);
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
                if (slot.type.kind != Kind::Int || !slot.is_stored() || slot.is_counter() ||
                    (slot.type.low != -endless && slot.type.high != endless)) {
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

std::set<VariableId> Model::find_fractional() const {
    std::set<VariableId> fractional;
    for (const Site& site : sites) {
        for (const Outcome& outcome : site.outcomes) {
            for (const Effect& effect : outcome.effects) {
                if (slots[effect.slot].type.kind == Kind::Int && terms[effect.value].kind == Kind::Float) {
                    fractional.insert(VariableId{slots[effect.slot].id});
                }
            }
        }
    }
    return fractional;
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
        if (const SlotId begun = slots.find(Slot::Is::Begun, none<InstanceId>, index); begun != none<SlotId>) {
            const SlotId rerun = slots.mark(Slot::Is::Rerun, none<InstanceId>, 0);
            const TermId was_rerun = terms.read(rerun);
            edge.effects.push_back({rerun, terms.either(was_rerun, terms.read(begun))});
            edge.effects.push_back({begun, always});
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
    const auto [found, is_new] = spot_ids_.emplace(std::uint64_t{raw(caller)} << 32U | raw(site), spots.next_id());
    return is_new ? spots.add({site, caller, spots[caller].depth + 1}) : found->second;
}

SpotId Model::spot_of(std::span<const Frame> stack) const {
    SpotId spot = between_runs;
    for (const Frame& frame : stack) {
        const auto site = site_ids_.find(key_of(frame));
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
    // A game that says where to detour is not expected to name a node that is under way.
    if (outcome.flow == Flow::Play && sites[spots[from].site].may_end) {
        for (SpotId under_way = from; under_way != between_runs; under_way = spots[under_way].caller) {
            if (frame_of(under_way).node == outcome.to.node) {
                return;
            }
        }
    }
    if (outcome.flow == Flow::Next) {
        edge.to = add_spot(caller, outcome.to);
    } else if (outcome.flow == Flow::Jump) {
        const SpotId kept = bundle.dialect_of(frame_of(from).node).jump_ends_plays ? between_runs : caller;
        for (SpotId left = from; left != kept; left = spots[left].caller) {
            count_visit(edge, left);
        }
        edge.to = add_spot(kept, outcome.to);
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
