#include "plotc/bundle.hpp"

#include "plotc/locale.hpp"
#include "plotc/operators.hpp"
#include "plotc/value.hpp"

#include <algorithm>
#include <cmath>

namespace plotc {
namespace {

// Letters first, so that the four bits of the first place always give one; no i, l, o or u, which are misread.
constexpr std::string_view id_alphabet = "abcdefghjkmnpqrstvwxyz0123456789";
constexpr std::size_t id_length = 12;
constexpr unsigned bits_per_place = 5;

template <class Id, class Row, class Test> std::optional<Id> find_row(const Table<Id, Row>& table, Test test) {
    const auto found = std::ranges::find_if(table.rows(), test);
    if (found == table.end()) {
        return std::nullopt;
    }
    return make_id<Id>(static_cast<std::size_t>(found - table.begin()));
}

std::string spell_bound(const Type& type, double bound) {
    if (!std::isfinite(bound)) {
        return "";
    }
    return type.kind == Kind::Int ? std::to_string(static_cast<std::int32_t>(bound))
                                  : to_text(static_cast<float>(bound));
}

} // namespace

std::optional<LineId> LineId::parse_derived(std::string_view text) {
    if (text.size() != id_length) {
        return std::nullopt;
    }
    std::uint64_t bits = 0;
    for (const char place : text) {
        const std::size_t digit = id_alphabet.find(place);
        if (digit == std::string_view::npos) {
            return std::nullopt;
        }
        bits = bits << bits_per_place | digit;
    }
    return derived(bits).bits() == bits ? std::optional(derived(bits)) : std::nullopt;
}

std::string LineId::spell_derived() const {
    std::string text(id_length, ' ');
    std::uint64_t rest = bits_;
    for (auto place = text.rbegin(); place != text.rend(); ++place, rest >>= bits_per_place) {
        *place = id_alphabet[rest % id_alphabet.size()];
    }
    return text;
}

std::string_view Bundle::keep(std::string text) {
    const auto kept = std::make_shared<const std::string>(std::move(text));
    storage.push_back(kept);
    return *kept;
}

std::string Bundle::spell(LineId id) const {
    if (!id.exists()) {
        return "";
    }
    return id.is_named() ? strings[id.name()] : id.spell_derived();
}

std::string Bundle::spell(Link link) const {
    if (!link.is_place()) {
        return link.node == end_node ? "END" : "RETURN";
    }
    const Node& node = nodes[link.node];
    if (dialect_of(node.graph).names_nodes_by_title) {
        return node.name;
    }
    const std::string& owner = instances.contains(link.instance) ? instances[link.instance].name : name_of(node.graph);
    return graphs[node.graph].nodes.first == link.node ? owner : owner + "." + node.name;
}

std::string Bundle::spell(const Type& type) const {
    static constexpr std::array names{"bool", "int",   "float", "string", "text",  "enum", "vec2",
                                      "vec3", "actor", "link",  "asset",  "state", "set",  "unknown"};
    switch (type.kind) {
    case Kind::Enum: return enums[EnumId{type.which}].name;
    case Kind::Set: return "set of " + enums[EnumId{type.which}].name;
    case Kind::Asset: return asset_types[type.which];
    case Kind::State: return "state of " + animators[AnimatorId{type.which}].name;
    default: break;
    }
    std::string name = names.at(raw(type.kind));
    if (std::isfinite(type.low) || std::isfinite(type.high)) {
        name += " " + spell_bound(type, type.low) + ".." + spell_bound(type, type.high);
    }
    return name;
}

NodeId Bundle::node_of(StepId step) const {
    const auto found = std::ranges::partition_point(nodes.rows(), [&](const Node& n) { return n.steps.stop <= step; });
    return make_id<NodeId>(static_cast<std::size_t>(found - nodes.begin()));
}

std::size_t Bundle::inputs_of(const Instruction& instruction) const {
    const Operator& about = operator_of(instruction.op);
    if (about.is == OpClass::Game) {
        return functions[FunctionId{instruction.a}].parameters.size();
    }
    const bool says_count = about.is == OpClass::Format || about.is == OpClass::Yarn || about.is == OpClass::Set ||
                            about.is == OpClass::Apply;
    return says_count ? instruction.b : about.arity;
}

const Instruction& Bundle::last_instruction(CodeId start) const {
    CodeId last = start;
    while (code[last].op != Op::Done && code[following(last)].op != Op::Done) {
        last = following(last);
    }
    return code[last];
}

const Translation* Locale::find(TextId text) const {
    const auto found = std::ranges::lower_bound(translations, text, {}, &Translation::text);
    return found != translations.end() && found->text == text ? &*found : nullptr;
}

std::optional<Link> Bundle::find_title(std::string_view title) const {
    const auto graph = make_id<GraphId>(graphs.size() - 1);
    for (const NodeId node : dialect().names_nodes_by_title ? graphs[graph].nodes : IdRange<NodeId>()) {
        if (nodes[node].name == title) {
            return Link{InstanceId{raw(graph)}, node};
        }
    }
    return std::nullopt;
}

std::optional<Link> Bundle::find_link(std::string_view name) const {
    const std::size_t dot = name.find('.');
    const auto instance = find_row(instances, [&](const Instance& row) { return row.name == name.substr(0, dot); });
    if (instance && !name.empty()) {
        for (const NodeId node : graphs[instances[*instance].graph].nodes) {
            if (dot == std::string_view::npos || nodes[node].name == name.substr(dot + 1)) {
                return Link{*instance, node};
            }
        }
    }
    return find_title(name);
}

std::optional<VariableId> Bundle::find_variable(std::string_view name) const {
    name.remove_prefix(name.starts_with('$') ? 1 : 0);
    return find_row(variables, [&](const Variable& row) { return row.graph == none<GraphId> && row.name == name; });
}

std::optional<FunctionId> Bundle::find_function(std::string_view name) const {
    return find_row(functions, [&](const Signature& row) { return row.name == name; });
}

std::optional<AnimatorId> Bundle::find_animator(std::string_view name) const {
    return find_row(animators, [&](const Animator& row) { return row.name == name; });
}

const Override* Bundle::find_override(InstanceId instance, StepId step, std::uint32_t target) const {
    const std::vector<Override>& overrides = instances[instance].overrides;
    const auto found = std::ranges::lower_bound(overrides, std::pair(step, target), {}, &Override::key);
    return found != overrides.end() && found->key() == std::pair(step, target) ? &*found : nullptr;
}

std::optional<LocaleId> Bundle::find_locale(std::string_view name) const {
    const std::vector<std::string> sources = locale_fallbacks(source_locale);
    for (const std::string& wanted : locale_fallbacks(name)) {
        if (const auto found = std::ranges::find(locales, wanted, &Locale::name); found != locales.end()) {
            return make_id<LocaleId>(static_cast<std::size_t>(found - locales.begin()));
        }
        if (std::ranges::find(sources, wanted) != sources.end()) {
            return none<LocaleId>;
        }
    }
    return std::nullopt;
}

LocaleId Bundle::fallback_of(const Locale& locale) const {
    const std::size_t dash = locale.name.rfind('-');
    return dash == std::string::npos ? none<LocaleId>
                                     : find_locale(locale.name.substr(0, dash)).value_or(none<LocaleId>);
}

const std::string& Bundle::language_of(LocaleId locale) const {
    const bool is_source = locale == none<LocaleId> || locales[raw(locale)].name == pseudo_locale;
    return is_source ? source_locale : locales[raw(locale)].name;
}

std::optional<VariableId> Bundle::unset_param(InstanceId instance) const {
    for (const VariableId id : variables.ids()) {
        const Variable& variable = variables[id];
        if (variable.graph == instances[instance].graph && variable.value == none<CodeId> &&
            find_override(instance, none<StepId>, raw(id)) == nullptr) {
            return id;
        }
    }
    return std::nullopt;
}

std::optional<ParameterId> Bundle::required_parameter(NodeId node) const {
    for (const ParameterId id : nodes[node].parameters) {
        if (parameters[id].value == none<CodeId>) {
            return id;
        }
    }
    return std::nullopt;
}

} // namespace plotc
