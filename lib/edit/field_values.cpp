#include "edit/field_values.hpp"

#include "base/unicode.hpp"
#include "sema/literals.hpp"
#include "sema/scope.hpp"
#include "unity_assets/script_text.hpp"

#include <fmt/format.h>

namespace plotc::rows {
namespace {

std::vector<std::string_view> split_at(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; !trim(text).empty() && at != std::string_view::npos; text.remove_prefix(at + 1)) {
        at = text.find(separator);
        parts.push_back(trim(text.substr(0, at)));
    }
    return parts;
}

/// What stands between the brackets of `function(...)`.
std::optional<std::string_view> inside_call(std::string_view text, std::string_view function) {
    const std::string_view rest = text.starts_with(function) ? trim(text.substr(function.size())) : "";
    return rest.starts_with('(') && rest.ends_with(')') ? std::optional(rest.substr(1, rest.size() - 2)) : std::nullopt;
}

/// Nothing unless it is one string with no placeholder.
std::optional<std::string> read_literal(std::string_view text) {
    if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) {
        return std::nullopt;
    }
    const std::string_view inner = text.substr(1, text.size() - 2);
    for (std::size_t at = 0; at < inner.size(); ++at) {
        if (inner[at] == '"' || inner[at] == '{') {
            return std::nullopt;
        }
        at += inner[at] != '\\' ? 0U : (inner.substr(at).starts_with("\\u{") ? 2U : 1U);
    }
    return unescape(inner);
}

bool is_vector(Kind kind) { return kind == Kind::Vec2 || kind == Kind::Vec3; }

bool are_places(std::span<const std::string_view> parts, Kind kind) {
    return parts.size() == (kind == Kind::Vec2 ? 2U : 3U) && std::ranges::all_of(parts, [](std::string_view part) {
               return read_number(part, Kind::Float).value.has_value();
           });
}

bool is_case(const Setting& setting, std::string_view name, const Type& type) {
    return setting.cards.story.names.cases[EnumId{type.which}].contains(name);
}

/// Whether `text` is a constant of `type` as a field holds it.
bool is_constant(const Setting& setting, std::string_view text, const Type& type) {
    switch (type.kind) {
    case Kind::Bool: return text == "true" || text == "false";
    case Kind::Int:
    case Kind::Float: return read_number(text, type.kind).value.has_value();
    case Kind::Vec2:
    case Kind::Vec3: return are_places(split_at(text, '|'), type.kind);
    case Kind::Enum: return is_case(setting, text, type);
    case Kind::Set:
        return std::ranges::all_of(split_at(text, ','),
                                   [&](std::string_view one) { return is_case(setting, one, type); });
    default: return !is_named_kind(type.kind) || !text.empty();
    }
}

/// A variable of the same name would hide the case.
std::string spell_case(const Setting& setting, std::string_view name, const Type& type) {
    return (setting.type_of(name) ? setting.cards.bundle.enums[EnumId{type.which}].name + "." : "") + std::string(name);
}

std::string_view read_case(const Setting& setting, std::string_view written, const Type& type) {
    const std::string owner = setting.cards.bundle.enums[EnumId{type.which}].name + ".";
    return written.starts_with(owner) ? written.substr(owner.size()) : (setting.type_of(written) ? "" : written);
}

std::optional<std::string> read_constant(const Setting& setting, std::string_view written, const Type& type) {
    if (type.kind == Kind::String || type.kind == Kind::Text || type.kind == Kind::Unknown) {
        return read_literal(written);
    }
    std::string text(written);
    if (type.kind == Kind::Enum) {
        text = read_case(setting, written, type);
    } else if (const auto places =
                   is_vector(type.kind) ? inside_call(written, setting.cards.bundle.spell(type)) : std::nullopt) {
        text = fmt::format("{}", fmt::join(split_at(*places, ','), "|"));
    } else if (type.kind == Kind::Set) {
        std::vector<std::string_view> cases = split_at(inside_call(written, "set").value_or("?"), ',');
        std::ranges::for_each(cases, [&](std::string_view& one) { one = read_case(setting, one, type); });
        text = std::ranges::count(cases, "") == 0 ? fmt::format("{}", fmt::join(cases, ", ")) : "?";
    } else if (is_named_kind(type.kind)) {
        text = setting.type_of(written) ? "" : read_literal(written).value_or(text);
        text = type.kind == Kind::Link ? setting.read_link(text) : text;
    }
    return is_constant(setting, text, type) ? std::optional(text) : std::nullopt;
}

std::string require_constant(const Setting& setting, const Piece& value, const Type& type) {
    const bool keeps_spaces = type.kind == Kind::String || type.kind == Kind::Text || type.kind == Kind::Unknown;
    const std::string text(keeps_spaces ? value.text : trim(value.text));
    if (!is_constant(setting, text, type)) {
        throw Failure(fmt::format("{} is wanted here, and this is {}", describe(setting.cards.bundle, type),
                                  text.empty() ? "empty" : "`" + text + "`"));
    }
    return type.kind == Kind::Link ? setting.spell_link(text) : text;
}

bool is_bare_text(std::string_view text) {
    const auto is_plain = [](char32_t c) { return is_name_part(c) || c == ' ' || c == '.' || c == '-'; };
    return !text.empty() && trim(text) == text && take_while(text, is_plain) == text;
}

} // namespace

GraphId Setting::graph() const {
    const Table<FileId, GraphId>& graphs = cards.story.names.graph_of_file;
    return graphs.contains(file) ? graphs[file] : none<GraphId>;
}

std::optional<Type> Setting::type_of(std::string_view name) const {
    const Bundle& bundle = cards.bundle;
    for (const ParameterId id : node == none<NodeId> ? IdRange<ParameterId>() : bundle.nodes[node].parameters) {
        if (bundle.parameters[id].name == name) {
            return bundle.parameters[id].type;
        }
    }
    const Names& names = cards.story.names;
    const VariableId* found = graph() == none<GraphId> ? nullptr : names.graphs[graph()].variables.find(name);
    found = found != nullptr ? found : names.variables.find(name);
    return found != nullptr ? std::optional(bundle.variables[*found].type) : std::nullopt;
}

std::string Setting::read_link(std::string_view written) const {
    const Names& names = cards.story.names;
    const std::size_t dot = written.find('.');
    const NodeId* found = graph() == none<GraphId> ? nullptr : names.graphs[graph()].nodes.find(written);
    const InstanceId* owner = found != nullptr ? nullptr : names.instances.find(written.substr(0, dot));
    if (owner != nullptr && raw(*owner) < cards.bundle.graphs.size()) {
        const GraphId other{raw(*owner)};
        const IdRange<NodeId>& nodes = cards.bundle.graphs[other].nodes;
        found = dot != std::string_view::npos ? names.graphs[other].nodes.find(written.substr(dot + 1))
                                              : (nodes.empty() ? nullptr : &nodes.first);
    }
    const ScriptCard* card = found != nullptr ? cards.card_of(*found) : nullptr;
    return card != nullptr ? card->key : std::string(written);
}

std::string Setting::spell_link(const std::string& target) const {
    const ScriptCard* card = cards.find_card(target);
    if (card == nullptr) {
        const auto is_part = [](char32_t c) { return is_name_part(c) || c == '-' || c == '.'; };
        if (target.empty() || take_while(target, is_part) != target) {
            throw Failure(fmt::format("there is no node `{}` to link to", target));
        }
        return target;
    }
    if (cards.source(card->file).language == Language::Yarn) {
        throw Failure(fmt::format("`{}` is in a Yarn script, which only Yarn can link to", card->name));
    }
    if (target.find('#') != std::string::npos) {
        throw Failure("this node has no name of its own, so nothing can link to it", "rename it first");
    }
    if (card->file == file && cards.source(file).language != Language::Plot) {
        return card->name;
    }
    const std::string owner = target.substr(0, target.find('.'));
    return read_link(owner) == target ? owner : (owner == target ? owner + ".start" : target);
}

Piece read_expression(const Setting& setting, std::string_view written, const Type& type) {
    const std::optional<std::string> constant = read_constant(setting, trim(written), type);
    return {constant.value_or(std::string(trim(written))), !constant};
}

std::string spell_expression(const Setting& setting, const Piece& value, const Type& type) {
    if (value.is_code) {
        return std::string(trim(value.text));
    }
    std::string text = require_constant(setting, value, type);
    if (is_vector(type.kind)) {
        return fmt::format("{}({})", setting.cards.bundle.spell(type), fmt::join(split_at(text, '|'), ", "));
    }
    if (type.kind == Kind::Set) {
        std::vector<std::string> cases;
        std::ranges::transform(split_at(text, ','), std::back_inserter(cases),
                               [&](std::string_view one) { return spell_case(setting, one, type); });
        return fmt::format("set({})", fmt::join(cases, ", "));
    }
    if (type.kind == Kind::Enum) {
        return spell_case(setting, text, type);
    }
    const bool is_plain_name = is_named_kind(type.kind) && is_name_start(first_point(text).value) &&
                               take_while(text, is_name_part) == text && !setting.type_of(text);
    return type.is_number() || type.kind == Kind::Bool || is_plain_name ? text : unity::quote_text(text);
}

Piece read_argument(const Setting& setting, const Argument& argument, const Type& type) {
    const SourceFile& file = setting.cards.source(setting.file);
    const std::string_view written = file.view(argument.slice);
    const std::string_view inner = argument.quoted ? written.substr(1, written.size() - 2) : written;
    const std::vector<Mark> marks = marks_in(*setting.cards.find_file(setting.file)->ast, argument.terms);
    if (marks.empty()) {
        const std::string text = unescape(inner);
        return {type.kind == Kind::Link
                    ? setting.read_link(text)
                    : (is_vector(type.kind) ? fmt::format("{}", fmt::join(split_at(text, '|'), "|")) : text)};
    }
    if (marks.size() == 1 && marks.front().slice == argument.slice) {
        const std::string_view code = inner.substr(1, inner.size() - 2);
        return type.kind == Kind::Set ? read_expression(setting, code, type) : Piece{std::string(trim(code)), true};
    }
    if (!is_vector(type.kind)) {
        return {fmt::format("\"{}\"", inner), true};
    }
    std::string places = fmt::format("{}", fmt::join(split_at(inner, '|'), ", "));
    std::erase_if(places, [](char c) { return c == '{' || c == '}'; });
    return {fmt::format("{}({})", setting.cards.bundle.spell(type), places), true};
}

std::string spell_argument(const Setting& setting, const Piece& value, const Type& type) {
    if (value.is_code || type.kind == Kind::Set) {
        return "{" + spell_expression(setting, value, type) + "}";
    }
    std::string text = require_constant(setting, value, type);
    if (is_vector(type.kind)) {
        return fmt::format("{}", fmt::join(split_at(text, '|'), "|"));
    }
    return type.is_number() || is_bare_text(text) ? text : unity::quote_text(text);
}

Piece first_value(const Bundle& bundle, const Type& type) {
    if (is_vector(type.kind)) {
        return {type.kind == Kind::Vec2 ? "0|0" : "0|0|0"};
    }
    const bool shows_itself = type.is_number() || type.kind == Kind::Bool || type.kind == Kind::Enum;
    return {shows_itself ? to_text(bundle, zero_of(type)) : ""};
}

} // namespace plotc::rows
