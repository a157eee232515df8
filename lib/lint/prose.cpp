#include "lint/prose.hpp"

#include "base/unicode.hpp"

#include <algorithm>

namespace plotc::prose {

namespace {

const VariableId* find_variable(const Setting& setting, std::string_view name) {
    const Names& names = setting.names;
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
        const InstanceId* instance = names.instances.find(name.substr(0, dot));
        const GraphId owner = instance != nullptr ? setting.story.bundle.instances[*instance].graph : none<GraphId>;
        return owner != none<GraphId> ? names.graphs[owner].variables.find(name.substr(dot + 1)) : nullptr;
    }
    const VariableId* own = names.graphs[setting.graph].variables.find(name);
    return own != nullptr ? own : names.variables.find(name);
}

/// The node that `name` means, in the setting's graph or as `graph` or `graph.node`; `none` if there is none.
NodeId find_node(const Setting& setting, std::string_view name) {
    const std::size_t dot = name.find('.');
    const NodeId* node = setting.names.graphs[setting.graph].nodes.find(name);
    const InstanceId* owner = setting.names.instances.find(name.substr(0, dot));
    const GraphId graph = owner != nullptr ? setting.story.bundle.instances[*owner].graph : none<GraphId>;
    if (node == nullptr && graph != none<GraphId> && !setting.story.bundle.graphs[graph].nodes.empty()) {
        node = dot == std::string_view::npos ? &setting.story.bundle.graphs[graph].nodes.first
                                             : setting.names.graphs[graph].nodes.find(name.substr(dot + 1));
    }
    return node != nullptr ? *node : none<NodeId>;
}

} // namespace

std::optional<Kind> Setting::kind_of(std::string_view name) const {
    for (const ParameterId id : parameters) {
        if (story.bundle.parameters[id].name == name) {
            return story.bundle.parameters[id].type.kind;
        }
    }
    const VariableId* variable = find_variable(*this, name);
    return variable != nullptr ? std::optional(story.bundle.variables[*variable].type.kind) : std::nullopt;
}

bool Setting::is_place(std::string_view link) const {
    return link == "END" || link == "RETURN" || names.graphs[graph].nodes.find(link) != nullptr ||
           names.instances.find(link.substr(0, link.find('.'))) != nullptr;
}

/// What Word and Google Docs make of `->` and `-->`; the last two are Word's Wingdings arrows.
std::optional<std::string_view> after_arrow(std::string_view text) {
    return after_any(text, {"->", "- >", "-->", "--->", "=>",   "→",    "⟶",   "⇒",   "➔",      "➡",     "–>",
                            "—>", "−>",  "－>", "ー>",  "ー＞", "－＞", "-＞", "-》", "\uF0E0", "\uF0E8"});
}

std::string_view first_word(std::string_view text) { return take_while(text, is_name_part); }

bool is_among(std::u32string_view word, std::initializer_list<std::u32string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool is_link(std::string_view text) {
    return is_name_part(first_point(text).value) && is_name_part(last_point(text).value) &&
           take_while(text, [](char32_t c) { return is_name_part(c) || c == '-' || c == '.'; }) == text;
}

std::string_view without_arguments(const Setting& setting, std::string_view text) {
    if (!text.ends_with(')') || setting.story.bundle.parameters.empty()) {
        return text;
    }
    const std::string_view name = trim(text.substr(0, text.find('(')));
    const NodeId node = find_node(setting, name);
    return node != none<NodeId> && !setting.story.bundle.nodes[node].parameters.empty() ? name : text;
}

} // namespace plotc::prose
