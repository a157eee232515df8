#include "verify/past.hpp"

#include "runtime/order.hpp"
#include "runtime/saved_game.hpp"

namespace plotc::verify {

Story story_of_release(const Bundle& old, const Story& now) {
    Story story{old};
    story.steps.rows().resize(old.steps.size());
    story.nodes.rows().resize(old.nodes.size());
    story.declarations.at(raw(Symbol::Is::Function)).resize(old.functions.size());
    story.are_entries_listed = now.are_entries_listed;
    for (const VariableId id : old.variables.ids()) {
        const Variable& variable = old.variables[id];
        if (variable.graph == none<GraphId> && variable.storage == Storage::Var &&
            conventions_of(old).leaves_game_unstated) {
            story.names.variables.add(variable.name, id);
            story.set_by_game.insert(id);
        }
    }
    for (const Step& step : old.steps) {
        if (step.action == Action::Set) {
            story.set_by_game.erase(step.variable());
        }
    }
    apply_game_settings(story, now.game);
    return story;
}

Past::Past(const Model& old_model, const Bundle& now)
    : old(old_model), is_ruled_out(old.edges.size(), false), now_(now), first_(searched_state(now)), finder_(now) {
    for (const StepId group : now.steps.ids()) {
        for (const StepId choice :
             now.steps[group].order() != Order::Random ? members_of(now, group) : std::vector<StepId>()) {
            groups_.emplace(choice, group);
        }
    }
    crossings.push_back({between_runs});
    for (const SpotId spot : old.spots.ids()) {
        const StepId step = spot == between_runs ? none<StepId> : old.frame_of(spot).step;
        if (old.is_menu(spot)) {
            add_crossing(spot, none<EdgeId>, spot, step);
        }
        for (const EdgeId id : old.spots[spot].out) {
            const Edge& edge = old.edges[id];
            if (edge.to == between_runs) {
                continue;
            }
            if (edge.yields) {
                const bool is_chosen = old.is_menu(spot);
                const bool is_linked = is_chosen && old.bundle.steps[edge.member].action == Action::LinkOption;
                add_crossing(spot, id, edge.to,
                             is_linked ? opening_of(old.bundle, old.frame_of(edge.to).node).line
                                       : (is_chosen ? edge.member : step));
            } else if (old.is_menu(spot) && old.bundle.dialect_of(old.frame_of(spot).node).shows_locked_menus) {
                add_crossing(spot, id, spot, step);
            }
        }
    }
}

State Past::load(const std::string& save) const { return load_for_search(now_, finder_, first_, save); }

std::optional<VariableId> Past::heir_of(VariableId old_variable) const {
    const Variable& variable = old.bundle.variables[old_variable];
    if (variable.graph == none<GraphId>) {
        return finder_.variable(none<GraphId>, variable.name);
    }
    const std::optional<InstanceId> graph = finder_.instance(old.bundle.name_of(variable.graph));
    return graph ? finder_.variable(now_.instances[*graph].graph, variable.name) : std::nullopt;
}

std::optional<std::uint32_t> Past::heir_of_entry(std::uint32_t index) const {
    const Link link = finder_.link(full_name(old.bundle, old.bundle.entries[index].link)).value_or(Link{});
    const auto entry = std::ranges::find(now_.entries, link, &Entry::link);
    return entry != now_.entries.end() ? std::optional(static_cast<std::uint32_t>(entry - now_.entries.begin()))
                                       : std::nullopt;
}

std::uint32_t Past::heir_of_case(const Slot& old_slot, VariableId heir) const {
    if (old_slot.member == no_member || heir == none<VariableId> || now_.variables[heir].type.kind != Kind::Set) {
        return no_member;
    }
    const Enum& type = old.bundle.enums[EnumId{old.bundle.variables[VariableId{old_slot.id}].type.which}];
    const std::optional<EnumValue> found =
        finder_.enum_case(EnumId{now_.variables[heir].type.which}, type.cases[old_slot.member].name);
    return found ? found->index : no_member;
}

std::vector<StepId> Past::heirs_of_choice(StepId old_choice) const {
    return finder_.steps(old.bundle.spell(old.bundle.steps[old_choice].id), Role::Choice);
}

bool Past::keeps_group(const Slot& old_slot, const Slot& heir) const {
    return old.bundle.steps[StepId{old_slot.id}].order() == now_.steps[StepId{heir.id}].order() &&
           old_slot.type.kind == heir.type.kind &&
           std::ranges::equal(
               members_of(old.bundle, StepId{old_slot.id}), members_of(now_, StepId{heir.id}),
               [&](StepId old_choice, StepId choice) { return heirs_of_choice(old_choice) == std::vector{choice}; });
}

/// Of a group that has changed, each slot may depend on any old one.
std::vector<SlotId> Past::heirs_of_variety(const Slot& slot, InstanceId owner, const Model& model) const {
    const bool is_plain_graph = raw(slot.instance) < old.bundle.graphs.size();
    const auto runner_of = [&](StepId step) {
        return finder_.runner({}, owner, is_plain_graph, step).value_or(none<InstanceId>);
    };
    std::set<SlotId> heirs;
    if (slot.is == Slot::Is::Position) {
        const Form& old_form = old.bundle.forms[FormId{slot.id}];
        for (const FormId form : finder_.forms(form_key(old.bundle.spell(old_form.id), old_form.number))) {
            const std::vector<StepId> steps = finder_.steps(now_.spell(now_.forms[form].id), Role::Any);
            heirs.insert(model.slots.find(slot.is, steps.empty() ? owner : runner_of(steps.front()), raw(form)));
        }
        return {heirs.begin(), heirs.end()};
    }
    std::set<StepId> groups;
    for (const StepId old_choice : members_of(old.bundle, StepId{slot.id})) {
        for (const StepId choice : heirs_of_choice(old_choice)) {
            groups.insert(groups_.contains(choice) ? groups_.at(choice) : none<StepId>);
        }
    }
    groups.erase(none<StepId>);
    for (const StepId group : groups) {
        const auto find = [&](std::uint32_t member) {
            return model.slots.find(slot.is, runner_of(group), raw(group), {}, member);
        };
        const SlotId twin = find(slot.member);
        if (twin != none<SlotId> && keeps_group(slot, model.slots[twin])) {
            heirs.insert(twin);
            continue;
        }
        // The first of these is the slot that is no member.
        for (std::uint32_t member = no_member; find(member) != none<SlotId>; ++member) {
            heirs.insert(find(member));
        }
    }
    return {heirs.begin(), heirs.end()};
}

std::vector<SlotId> Past::heirs_of(SlotId old_slot, const Model& model) const {
    using Is = Slot::Is;
    const Slot& slot = old.slots[old_slot];
    const bool has_owner = slot.instance != none<InstanceId>;
    const InstanceId owner = has_owner
                                 ? finder_.instance(old.bundle.instances[slot.instance].name).value_or(none<InstanceId>)
                                 : slot.instance;
    const bool is_plain_graph = has_owner && raw(slot.instance) < old.bundle.graphs.size();
    std::vector<SlotId> heirs;
    if (slot.is == Is::Variable || slot.is == Is::Extern || slot.is == Is::Local) {
        const VariableId id = heir_of(VariableId{slot.id}).value_or(none<VariableId>);
        const std::uint32_t member = heir_of_case(slot, id);
        if ((member == no_member) == (slot.member == no_member)) {
            heirs.push_back(
                model.slots.find(slot.is == Is::Local ? Is::Local : Is::Variable, owner, raw(id), {}, member));
        }
    } else if (slot.is == Is::Pick || slot.is == Is::Position) {
        heirs = heirs_of_variety(slot, owner, model);
    } else if (slot.is == Is::Once || slot.is == Is::Seen) {
        const std::string id = old.bundle.spell(old.bundle.steps[StepId{slot.id}].id);
        for (const StepId step : finder_.steps(id, slot.is == Is::Once ? Role::Once : Role::Watched)) {
            const std::optional<InstanceId> runner =
                has_owner ? finder_.runner({}, owner, is_plain_graph, step) : owner;
            heirs.push_back(runner ? model.slots.find(slot.is, *runner, raw(step)) : none<SlotId>);
        }
    } else if (slot.is == Is::Visits) {
        const Node& node = old.bundle.nodes[NodeId{slot.id}];
        const Link link =
            finder_.place({}, owner, is_plain_graph, old.bundle.name_of(node.graph), node.name).value_or(Link{});
        heirs.push_back(model.slots.find(Is::Visits, link.instance, raw(link.node)));
    } else if (const auto entry = slot.is == Is::Started ? heir_of_entry(slot.id) : std::nullopt) {
        heirs.push_back(model.slots.find(Is::Started, none<InstanceId>, *entry));
    }
    std::erase(heirs, none<SlotId>);
    return heirs;
}

std::optional<std::vector<double>> Past::renumbering(const Type& old_type, const Type& type) const {
    std::vector<double> indexes;
    for (const EnumCase& each : old.bundle.enums[EnumId{old_type.which}].cases) {
        const std::optional<EnumValue> found = finder_.enum_case(EnumId{type.which}, each.name);
        if (!found || std::ranges::count(indexes, found->index) > 0) {
            return std::nullopt;
        }
        indexes.push_back(found->index);
    }
    return indexes;
}

} // namespace plotc::verify
