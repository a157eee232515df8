#include "verify/model.hpp"

#include "verify/past.hpp"

namespace plotc::verify {
namespace {

constexpr std::size_t most_sites = 1'000'000;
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

/// The ints with no range that are only moved by constant steps or set to constants.
template <class Id> std::set<Id> find_stepped(const Model& model, bool (*is_wanted)(const Slot&)) {
    std::set<Id> counters;
    std::set<Id> computed;
    for (const Site& site : model.sites) {
        for (const Outcome& outcome : site.outcomes) {
            for (const Effect& effect : outcome.effects) {
                const Slot& slot = model.slots[effect.slot];
                if (slot.type.kind != Kind::Int || !is_wanted(slot) || slot.is_counter() ||
                    (slot.type.low != -endless && slot.type.high != endless)) {
                    continue;
                }
                if (model.terms.step_of(effect.value, effect.slot)) {
                    counters.insert(Id{slot.id});
                } else if (model.terms[effect.value].is != Term::Is::Constant) {
                    computed.insert(Id{slot.id});
                }
            }
        }
    }
    std::erase_if(counters, [&](Id id) { return computed.contains(id); });
    return counters;
}

} // namespace

Model::Model(const Story& source, Roles roles, Titles story_titles, const ModelOptions& options)
    : story(source), bundle(source.bundle), titles(std::move(story_titles)), slots(bundle, std::move(roles)),
      terms(slots), bindings(bundle, slots) {
    FormulaBuilder formulas(bundle, slots, terms, titles);
    add_first_sites(formulas, options.past);
    for (const VariableId id : options.is_saved ? bundle.variables.ids() : IdRange<VariableId>()) {
        if (const Storage storage = bundle.variables[id].storage;
            storage == Storage::Var || storage == Storage::Extern) {
            formulas.variable(id, none<InstanceId>);
        }
    }
    for (SiteId id{}; sites.contains(id); id = following(id)) {
        const Frame frame = sites[id].frame;
        const BindingId binding = sites[id].binding;
        std::vector<Outcome> outcomes = outcomes_at(*this, formulas, frame, binding);
        if (options.counts_all_visits) {
            slots.mark(Slot::Is::Visits, frame.instance, raw(frame.node));
        }
        std::vector<TermId> used;
        for (const Outcome& outcome : outcomes) {
            if (outcome.flow <= Outcome::Flow::Play) {
                add_site(outcome.to, outcome.binding);
            }
            if (outcome.flow == Outcome::Flow::Play) {
                has_plays = true;
                add_site({frame.instance, frame.node, bundle.steps[frame.step].next}, binding);
            }
            used.push_back(outcome.guard);
            for (const Effect& effect : outcome.effects) {
                used.push_back(effect.value);
            }
        }
        sites[id].outcomes = std::move(outcomes);
        sites[id].reads = terms.reads(std::move(used));
    }
    formulas.node_arguments.clear();
    for (const CodeId code : options.conditions) {
        const Formula holds = formulas.translate(code, none<InstanceId>).back();
        const TermId is_broken = terms.either(holds.fault, terms.negation(holds.value));
        conditions.push_back({code, is_broken, terms.reads({holds.fault, holds.value})});
    }
}

std::unique_ptr<Model> Model::of(const Story& story, const ModelOptions& options) {
    const Conventions& conventions = conventions_of(story.bundle);
    Roles roles = conventions.leaves_game_unstated ? roles_in_yarn(story) : Roles();
    for (const std::string& name : story.game.sets) {
        const std::optional<VariableId> id = story.bundle.find_variable(name);
        if (id && story.bundle.variables[*id].storage == Storage::Var) {
            roles.shared_variables.insert(*id);
            roles.game_variables.insert(*id);
        }
    }
    for (const SlotId id : options.past != nullptr ? options.past->old.slots.ids() : IdRange<SlotId>()) {
        const Slot& slot = options.past->old.slots[id];
        if ((slot.is == Slot::Is::Variable || slot.is == Slot::Is::Extern) && slot.type.kind == Kind::Float) {
            roles.fractional.insert(options.past->heir_of(VariableId{slot.id}).value_or(none<VariableId>));
        }
    }
    const Titles titles =
        conventions.has_computed_links ? find_titles(story, roles.game_variables, options.conditions) : Titles();
    std::unique_ptr<Model> model;
    const auto build = [&] {
        do {
            roles.varying_parameters = model ? model->bindings.varying() : roles.varying_parameters;
            model.reset();
            model = std::make_unique<Model>(story, roles, titles, options);
        } while (model->bindings.varying() != roles.varying_parameters);
    };
    // Which numbers are whole and which ints are counters shows only in the terms, and changes the terms.
    build();
    if (roles.lone_functions = find_lone_functions(*model); !roles.lone_functions.empty()) {
        build();
    }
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
    roles.counters = model->find_counters();
    roles.counting_parameters = model->find_counting_parameters();
    if (!options.is_saved) {
        roles.prefixes = find_prefixes(*model);
    }
    if (!roles.counters.empty() || !roles.counting_parameters.empty() || !roles.prefixes.empty()) {
        build();
    }
    SumKeeper sums(*model);
    for (Site& site : model->sites) {
        sums.add_effects_to(site.outcomes);
    }
    if (conventions.leaves_game_unstated) {
        excuse_unstated(*model);
    }
    model->mark_stops(options.granted);
    model->lay_out(options.past);
    for (const Link place : options.places) {
        model->mark_arrivals(place);
    }
    if (options.past != nullptr) {
        graft(*model, *options.past);
    }
    return model;
}

void Model::add_first_sites(FormulaBuilder& formulas, const Past* past) {
    for (const Entry& entry : bundle.entries) {
        entrances_.push_back(enter(*this, formulas, entry.link, {}));
        add_site(frame_at_start(bundle, entry.link), entrances_.back().binding);
    }
    for (const Crossing& crossing : past != nullptr ? std::span(past->crossings) : std::span<const Crossing>()) {
        for (std::size_t index = 0; index < crossing.stack.size(); ++index) {
            const Frame& frame = crossing.stack[index];
            add_site(frame, bindings.add({frame.instance, frame.node}, crossing.constants_at(bundle, index),
                                         most_bindings(*this)));
        }
    }
}

void Model::add_site(const Frame& frame, BindingId binding) {
    if (site_ids_.emplace(key_of(frame, binding), sites.next_id()).second) {
        sites.add({frame, binding});
    }
    if (sites.size() > most_sites) {
        throw TooLarge("it has more than a million steps, counting each instance");
    }
}

std::set<VariableId> Model::find_counters() const {
    return find_stepped<VariableId>(*this, [](const Slot& slot) { return slot.is_variable(); });
}

std::set<ParameterId> Model::find_counting_parameters() const {
    return find_stepped<ParameterId>(*this, [](const Slot& slot) { return slot.is == Slot::Is::Argument; });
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

void Model::mark_stops(const std::set<StepId>& granted) {
    Table<NodeId, bool> last_screens;
    for (const NodeId node : bundle.nodes.ids()) {
        last_screens.add(is_last_screen(story, node));
    }
    for (Site& site : sites) {
        const StepId step = site.frame.step;
        const Action action = bundle.steps[step].action;
        if (ends_dialogue(story, step) ||
            (last_screens[site.frame.node] && (action == Action::Line || action == Action::Command))) {
            site.stops = Site::Stops::Yes;
        } else if (!story.game.ends_dialogue && conventions_of(bundle, site.frame.node).game_may_end_runs &&
                   game_command_at(bundle, step)) {
            site.stops = granted.contains(step) ? Site::Stops::Granted : Site::Stops::Unknown;
        }
    }
}

} // namespace plotc::verify
