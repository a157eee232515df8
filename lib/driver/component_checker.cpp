#include "driver/component_checker.hpp"

#include "game/written_values.hpp"
#include "runtime/overrides.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// Why `value` is not one of `type`; empty if it is.
std::string misfit_of(const Bundle& bundle, GraphId graph, const Type& type, std::string_view name,
                      const Value& value) {
    try {
        fit_given(bundle, graph, type, name, value);
        return "";
    } catch (const Fault& fault) {
        return fault.what();
    }
}

std::string help_for_unknown(const Bundle& bundle, GraphId graph, const std::string& name,
                             const std::vector<Overridable>& overridable) {
    for (const Variable& variable : bundle.variables) {
        if (variable.graph == graph && variable.storage == Storage::Param &&
            std::ranges::count(variable.former_names, name) > 0) {
            return fmt::format(
                "it is now called `{}`; in Unity, select the object, untick the old name and tick the new",
                variable.name);
        }
    }
    std::vector<std::string> names(overridable.size());
    std::ranges::transform(overridable, names.begin(), &Overridable::name);
    const std::optional<std::string> nearest = nearest_name(name, names);
    return advice_in_unity(nearest, "select the object, and untick this override") +
           (name.find('.') != std::string::npos ? "; `plotc tag` gives commands ids that outlast a change" : "");
}

} // namespace

void ComponentChecker::complain(const StoryComponent& component, const unity::Place& place, Rule rule,
                                std::string message, std::string help) {
    // Nothing says what a bundle that was built by hand is made from, and scenes with one used to pass.
    const bool is_only_warning = component.is_runner && component.story_folder.empty();
    faults_.add(
        component.holder, place,
        {.rule = rule, .message = std::move(message), .help = std::move(help), .is_only_warning = is_only_warning});
}

const std::vector<Overridable>& ComponentChecker::overridable_in(const Bundle& bundle, const std::string& link) {
    const auto [known, is_new] = overridable_.try_emplace({&bundle, link});
    return is_new ? known->second = list_overridable(bundle, link) : known->second;
}

void ComponentChecker::report_dangling(const StoryComponent& component,
                                       const std::vector<const Compilation*>& stories) {
    const std::string field = component.is_runner ? "Play On Start" : "Graph";
    const std::string cure = fmt::format("select the object, and pick its {} again", field);
    if (component.link.empty()) {
        if (is_scene_name(component.holder.file)) {
            complain(component, component.own_place, Rule::DanglingLink, "has overrides, but no graph",
                     advice_in_unity({}, cure));
        }
        return;
    }
    std::optional<std::string> meant;
    for (const Compilation* story : stories) {
        const Bundle& bundle = story->story.bundle;
        const auto [links, is_new] = links_.try_emplace(&bundle);
        for (const InstanceId id : is_new ? bundle.instances.ids() : IdRange<InstanceId>()) {
            for (const NodeId node : bundle.graphs[bundle.instances[id].graph].nodes) {
                links->second.add(bundle.spell(Link{id, node}));
            }
        }
        if (const std::optional<std::uint32_t> nearest = links->second.nearest(component.link)) {
            meant = links->second[*nearest];
            break;
        }
    }
    complain(component, component.link_place, Rule::DanglingLink,
             fmt::format("plays `{}`, but the story has no graph or node of that name", component.link),
             advice_in_unity(meant, cure));
}

std::optional<Setting> ComponentChecker::check_override(const StoryComponent& component, const Bundle& bundle,
                                                        GraphId graph, const WrittenOverride& written) {
    const auto refuse = [&](const unity::Place& place, Rule rule, std::string_view why, std::string help) {
        complain(component, place, rule, fmt::format("cannot override `{}`: {}", written.name, why), std::move(help));
        return std::nullopt;
    };
    SceneValue target;
    try {
        target = find_override_target(bundle, graph, written.name);
    } catch (const NotExposed& fault) {
        return refuse(written.name_place, Rule::OverrideNotExposed, fault.what(),
                      "write `expose` before that parameter where the command is declared, or untick it in Unity");
    } catch (const Fault& fault) {
        return refuse(written.name_place, Rule::OverrideTarget, fault.what(),
                      help_for_unknown(bundle, graph, written.name, overridable_in(bundle, component.link)));
    }
    const Type& type = override_type(bundle, target.step, target.target);
    const Value value = value_of(bundle, type, written);
    const std::string misfit = misfit_of(bundle, graph, type, written.name, value);
    if (misfit.empty()) {
        return Setting{written.name, value};
    }
    if (misfit_of(bundle, graph, {type.kind, type.which}, written.name, value).empty()) {
        return refuse(written.value_place, Rule::OutOfRange, misfit,
                      "in Unity, select the object, and give it a value within the range");
    }
    if (type.kind == Kind::Enum && written.holds == WrittenOverride::Holds::Enum) {
        return refuse(written.value_place, Rule::OverrideType,
                      fmt::format("`{}` has no case with the number {}", bundle.spell(type), to_text(bundle, value)),
                      "in Unity, select the object, and pick its case again");
    }
    const bool is_link = type.kind == Kind::Link && written.holds == WrittenOverride::Holds::String;
    return refuse(written.value_place, is_link ? Rule::DanglingLink : Rule::OverrideType, misfit,
                  "in Unity, select the object, and set this override again");
}

void ComponentChecker::check_key(const StoryComponent& component, const Story& story, GraphId graph) {
    const StoryComponent& first = *keys_.try_emplace({&story, graph, component.key}, &component).first->second;
    if (!component.key.empty() && &first != &component) {
        faults_.add(component.holder, component.key_place,
                    {.rule = Rule::OverrideDuplicate,
                     .message = fmt::format("has the key of `{}` in `{}`, so what is done at one is done at both",
                                            first.holder.name, file_name(first.holder.file)),
                     .help = "a copy of a scene keeps its keys; in Unity, open the first scene, add this one beside "
                             "it, and save both",
                     .is_only_warning = true});
    }
}

void ComponentChecker::check(const StoryComponent& component, const Story& story) {
    const Bundle& bundle = story.bundle;
    const Link link = bundle.find_link(component.link).value_or(Link());
    const GraphId graph = bundle.instances[link.instance].graph;
    if (const std::optional<ParameterId> needed = bundle.required_parameter(link.node)) {
        complain(
            component, component.link_place, Rule::ArgumentCount,
            fmt::format("plays `{}`, which needs a value for `{}`", component.link, bundle.parameters[*needed].name),
            "give that parameter a default, or start the node from C#");
    }
    std::set<std::string_view> named;
    std::vector<Setting> settings;
    for (const WrittenOverride& written : component.overrides) {
        if (!named.insert(written.name).second) {
            complain(component, written.name_place, Rule::OverrideDuplicate,
                     fmt::format("overrides `{}` twice", written.name), "in Unity, select the object, and untick one");
        } else if (std::optional<Setting> setting = check_override(component, bundle, graph, written)) {
            settings.push_back(std::move(*setting));
        }
    }
    check_key(component, story, graph);
    // A prefab may leave a value to its instances; and one that is missing is likely one that was just reported.
    if (!is_scene_name(component.holder.file) || settings.size() < component.overrides.size()) {
        return;
    }
    std::vector<std::string> missing;
    for (const Overridable& each : overridable_in(bundle, component.link)) {
        if (each.is_required && !named.contains(each.name)) {
            missing.push_back(each.name);
        }
    }
    try {
        make_keyed(bundle, link.instance, component.link, settings);
    } catch (const std::invalid_argument& refusal) {
        missing.empty()
            ? complain(component, component.own_place, Rule::OutOfRange, fmt::format("cannot play: {}", refusal.what()),
                       "a `local` takes its first value from a param; in Unity, give that param another value")
            : complain(component, component.own_place, Rule::OverrideMissing,
                       fmt::format("must set {}, for which `{}` has no default", list_names(missing), component.link),
                       component.is_runner ? "a runner gives no values: play an instance, or use a Story Overrides"
                                           : "in Unity, select the object, tick it and give it a value");
    }
}

} // namespace plotc
