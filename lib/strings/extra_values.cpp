#include "strings/extra_values.hpp"

namespace plotc {

std::optional<ExtraValue> find_extra(const Story& story, const PlayerString& string, std::string_view name) {
    for (const ParameterId id : string.parameters) {
        if (story.bundle.parameters[id].name == name) {
            return id;
        }
    }
    const VariableId* own =
        string.graph == none<GraphId> ? nullptr : story.names.graphs[string.graph].variables.find(name);
    const VariableId* found = own != nullptr ? own : story.names.variables.find(name);
    if (found == nullptr || !story.bundle.variables[*found].parameters.empty()) {
        return std::nullopt;
    }
    return *found;
}

std::optional<ExtraValue> find_renamed_extra(const Story& story, const PlayerString& string, std::string_view name) {
    for (const ParameterId id : string.parameters) {
        if (std::ranges::count(story.bundle.parameters[id].former_names, name) > 0) {
            return id;
        }
    }
    for (const VariableId id : story.bundle.variables.ids()) {
        const Variable& variable = story.bundle.variables[id];
        if ((variable.graph == none<GraphId> || variable.graph == string.graph) && variable.parameters.empty() &&
            std::ranges::count(variable.former_names, name) > 0) {
            return id;
        }
    }
    return std::nullopt;
}

const Type& type_of(const Bundle& bundle, ExtraValue extra) {
    const auto* variable = std::get_if<VariableId>(&extra);
    return variable != nullptr ? bundle.variables[*variable].type
                               : bundle.parameters[std::get<ParameterId>(extra)].type;
}

const std::string& name_of(const Bundle& bundle, ExtraValue extra) {
    const auto* variable = std::get_if<VariableId>(&extra);
    return variable != nullptr ? bundle.variables[*variable].name
                               : bundle.parameters[std::get<ParameterId>(extra)].name;
}

} // namespace plotc
