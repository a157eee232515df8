#include "runtime/finder.hpp"

#include "runtime/order.hpp"

#include <set>

namespace plotc {
namespace {

constexpr std::string_view target_sign = "-> ";

bool plays_role(const Step& step, Role role) {
    switch (role) {
    case Role::Passed:
        return step.action == Action::Line || step.action == Action::Command || step.action == Action::Option;
    case Role::Play: return step.action == Action::Play;
    case Role::Option: return step.action == Action::Option || step.action == Action::LinkOption;
    case Role::Once: return step.once;
    case Role::Watched: return step.watched;
    case Role::Command: return step.action == Action::Command;
    case Role::Choice: return step.action == Action::Choice || step.action == Action::LinkChoice;
    case Role::Any: break;
    }
    return true;
}

std::string target_name(const Bundle& bundle, const Step& option) {
    if (option.action != Action::LinkOption) {
        return "";
    }
    const Instruction& first = bundle.code[option.operands];
    if (first.op == Op::Link) {
        return std::string(target_sign) + full_name(bundle, {InstanceId{first.b}, NodeId{first.a}});
    }
    if (first.op == Op::Argument) {
        return std::string(target_sign) + "{" + bundle.parameters[ParameterId{first.a}].name + "}";
    }
    return std::string(target_sign) + "{" + (first.op == Op::Get ? bundle.variables[VariableId{first.a}].name : "") +
           "}";
}

/// The menus that have the most votes.
std::vector<StepId> best_menus(const std::map<StepId, std::size_t>& votes) {
    std::vector<StepId> best;
    std::size_t most = 1;
    for (const auto& [menu, count] : votes) {
        if (count > most) {
            most = count;
            best.clear();
        }
        if (count == most) {
            best.push_back(menu);
        }
    }
    return best;
}

std::vector<StepId> menus_with_targets(const Bundle& bundle, NodeId node, const std::set<std::string>& targets) {
    std::map<StepId, std::size_t> votes;
    for (const StepId menu : bundle.nodes[node].steps) {
        std::set<std::string> offered;
        const bool is_menu = bundle.steps[menu].action == Action::Menu;
        for (StepId at = bundle.steps[menu].next; is_menu && at != none<StepId>; at = bundle.steps[at].other) {
            if (std::string target = target_name(bundle, bundle.steps[at]); targets.contains(target)) {
                offered.insert(std::move(target));
                votes[menu] = offered.size();
            }
        }
    }
    return best_menus(votes);
}

} // namespace

std::vector<std::string> name_options(const Bundle& bundle, StepId menu) {
    std::vector<std::string> names;
    for (StepId at = bundle.steps[menu].next; at != none<StepId>; at = bundle.steps[at].other) {
        const Step& option = bundle.steps[at];
        names.push_back(option.id.exists() ? bundle.spell(option.id) : target_name(bundle, option));
    }
    return names;
}

MenuName name_menu(const Bundle& bundle, StepId menu) {
    MenuName name{name_options(bundle, menu)};
    std::set<std::string> targets;
    for (const std::string& option : name.options) {
        if (option.starts_with(target_sign)) {
            targets.insert(option);
        }
    }
    if (!targets.empty()) {
        const std::vector<StepId> twins = menus_with_targets(bundle, bundle.node_of(menu), targets);
        name.twin = static_cast<std::size_t>(std::ranges::find(twins, menu) - twins.begin());
        name.twins = twins.size();
    }
    return name;
}

std::string full_name(const Bundle& bundle, Link link) {
    if (link.is_place() && bundle.dialect_of(link.node).names_nodes_by_title) {
        return "." + bundle.spell(link);
    }
    const bool is_root = link.is_place() && bundle.graphs[bundle.nodes[link.node].graph].nodes.first == link.node;
    return is_root ? bundle.spell(link) + "." + bundle.nodes[link.node].name : bundle.spell(link);
}

void SaveFinder::index_names() {
    const auto add = [&](Space space, GraphId graph, const auto& row, std::uint32_t index) {
        names_[{space, graph, row.name}] = index;
        for (const std::string& former : row.former_names) {
            names_.emplace(Name{space, graph, former}, index);
        }
    };
    for (const InstanceId id : bundle_.instances.ids()) {
        add(Space::Instance, none<GraphId>, bundle_.instances[id], raw(id));
    }
    for (const NodeId id : bundle_.nodes.ids()) {
        add(Space::Node, bundle_.nodes[id].graph, bundle_.nodes[id], raw(id));
        for (const std::string& former : bundle_.nodes[id].former_names) {
            names_.emplace(Name{Space::Node, none<GraphId>, former}, raw(id));
        }
    }
    for (const VariableId id : bundle_.variables.ids()) {
        add(Space::Variable, bundle_.variables[id].graph, bundle_.variables[id], raw(id));
    }
}

template <class Id> std::optional<Id> SaveFinder::named(Space space, GraphId graph, std::string_view name) {
    if (names_.empty()) {
        index_names();
    }
    const auto found = names_.find({space, graph, name});
    return found != names_.end() ? std::optional(Id{found->second}) : std::nullopt;
}

std::optional<InstanceId> SaveFinder::instance(const std::string& name) {
    return named<InstanceId>(Space::Instance, none<GraphId>, name);
}

std::optional<NodeId> SaveFinder::node(GraphId graph, const std::string& name) {
    return named<NodeId>(Space::Node, graph, name);
}

std::optional<VariableId> SaveFinder::variable(GraphId graph, const std::string& name) {
    return named<VariableId>(Space::Variable, graph, name);
}

std::optional<Link> SaveFinder::place(const State& state, InstanceId instance, bool is_plain_graph,
                                      const std::string& graph, const std::string& name) {
    if (instance != none<InstanceId>) {
        if (const std::optional<NodeId> own = node(bundle_.instances[base_of(bundle_, state, instance)].graph, name)) {
            return Link{instance, *own};
        }
    }
    const std::optional<NodeId> moved = node(none<GraphId>, graph + "." + name);
    if (!moved) {
        return std::nullopt;
    }
    const std::optional<InstanceId> owner = runner(state, instance, is_plain_graph, bundle_.nodes[*moved].steps.first);
    return owner ? std::optional(Link{*owner, *moved}) : std::nullopt;
}

std::optional<Link> SaveFinder::link(const std::string& name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) {
        return std::nullopt;
    }
    const std::string owner = name.substr(0, dot);
    return place({}, instance(owner).value_or(none<InstanceId>), true, owner, name.substr(dot + 1));
}

std::optional<EnumValue> SaveFinder::enum_case(EnumId type, const std::string& name) const {
    const std::vector<EnumCase>& cases = bundle_.enums[type].cases;
    auto found = std::ranges::find(cases, name, &EnumCase::name);
    if (found == cases.end()) {
        found = std::ranges::find_if(cases,
                                     [&](const EnumCase& c) { return std::ranges::count(c.former_names, name) > 0; });
    }
    if (found == cases.end()) {
        return std::nullopt;
    }
    return EnumValue{type, static_cast<std::uint32_t>(found - cases.begin())};
}

std::vector<FormId> SaveFinder::forms(const std::string& key) {
    for (const FormId each : forms_.empty() ? bundle_.forms.ids() : IdRange<FormId>()) {
        const Form& form = bundle_.forms[each];
        forms_.emplace(form_key(bundle_.spell(form.id), form.number), each);
        for (const std::string& former : form.former_ids) {
            former_forms_.emplace(form_key(former, form.number), each);
        }
    }
    std::vector<FormId> found;
    const auto range = (forms_.contains(key) ? forms_ : former_forms_).equal_range(key);
    std::transform(range.first, range.second, std::back_inserter(found), [](const auto& row) { return row.second; });
    return found;
}

std::optional<TextId> SaveFinder::text(const std::string& id) {
    for (const TextId each : texts_.empty() ? bundle_.texts.ids() : IdRange<TextId>()) {
        texts_.emplace(bundle_.spell(bundle_.texts[each].id), each);
    }
    const auto found = texts_.find(id);
    return found != texts_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<StepId> SaveFinder::steps(const std::string& id, Role role) {
    for (const StepId each : steps_.empty() ? bundle_.steps.ids() : IdRange<StepId>()) {
        const Step& step = bundle_.steps[each];
        if (step.id.exists()) {
            steps_.emplace(bundle_.spell(step.id), each);
        }
        if (step.annotation != none<AnnotationId>) {
            for (const std::string& former : bundle_.annotations[step.annotation].former_ids) {
                former_steps_.emplace(former, each);
            }
        }
    }
    std::vector<StepId> found;
    for (const auto* index : {&steps_, &former_steps_}) {
        const auto range = index->equal_range(id);
        for (auto at = found.empty() ? range.first : range.second; at != range.second; ++at) {
            if (plays_role(bundle_.steps[at->second], role)) {
                found.push_back(at->second);
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

/// What target_name gives in this bundle for an option that had no id.
std::string SaveFinder::present_target(NodeId node, const std::string& option) {
    const std::string target = option.substr(target_sign.size());
    if (target.starts_with('{') && target.ends_with('}')) {
        const auto param = variable(bundle_.nodes[node].graph, target.substr(1, target.size() - 2));
        return param ? std::string(target_sign) + "{" + bundle_.variables[*param].name + "}" : option;
    }
    const std::optional<Link> found = link(target);
    return found ? std::string(target_sign) + full_name(bundle_, *found) : option;
}

StepId SaveFinder::menu_of(StepId option) {
    for (const StepId menu : menus_.empty() ? bundle_.steps.ids() : IdRange<StepId>()) {
        const bool is_menu = bundle_.steps[menu].action == Action::Menu;
        for (StepId at = bundle_.steps[menu].next; is_menu && at != none<StepId>; at = bundle_.steps[at].other) {
            menus_.emplace(at, menu);
        }
    }
    const auto found = menus_.find(option);
    return found != menus_.end() ? found->second : none<StepId>;
}

std::optional<StepId> SaveFinder::menu(NodeId node, const MenuName& name) {
    std::map<StepId, std::size_t> votes;
    std::set<StepId> kept;
    std::set<std::string> targets;
    for (const std::string& option : name.options) {
        if (!option.starts_with(target_sign)) {
            for (const StepId step : steps(option, Role::Option)) {
                if (kept.insert(step).second && menu_of(step) != none<StepId>) {
                    ++votes[menu_of(step)];
                }
            }
        } else if (node != none<NodeId>) {
            targets.insert(present_target(node, option));
        }
    }
    // Ids come first, since no other menu can share them.
    std::vector<StepId> best = best_menus(votes);
    if (!best.empty() || targets.empty()) {
        return best.size() == 1 ? std::optional(best.front()) : std::nullopt;
    }
    best = menus_with_targets(bundle_, node, targets);
    return best.size() == name.twins && name.twin < best.size() ? std::optional(best[name.twin]) : std::nullopt;
}

std::optional<InstanceId> SaveFinder::runner(const State& state, InstanceId instance, bool is_plain_graph,
                                             StepId step) const {
    const GraphId graph = bundle_.nodes[bundle_.node_of(step)].graph;
    if (instance != none<InstanceId> && bundle_.instances[base_of(bundle_, state, instance)].graph == graph) {
        return instance;
    }
    return is_plain_graph ? std::optional(InstanceId{raw(graph)}) : std::nullopt;
}

} // namespace plotc
