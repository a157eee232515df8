#include "driver/stand_in.hpp"

#include "base/failure.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "runtime/overrides.hpp"
#include "sema/literals.hpp"
#include "sema/typed_link.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::pair<std::string, std::string> split_setting(std::string_view option, std::string_view form,
                                                  const std::string& setting) {
    const std::size_t sign = setting.find('=');
    if (sign == std::string::npos) {
        throw Failure(fmt::format("{} cannot be `{}`", option, setting), fmt::format("write `{} {}`", option, form));
    }
    return {normal_name(setting.substr(0, sign)), setting.substr(sign + 1)};
}

template <class Rows> std::vector<std::string> names_of(const Rows& rows) {
    std::vector<std::string> names;
    names.reserve(rows.size());
    for (const auto& row : rows) {
        names.push_back(row.name);
    }
    return names;
}

[[noreturn]] void fail_unknown(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
    const std::optional<std::string> nearest = nearest_name(name, known);
    throw Failure(fmt::format("the story has no {} named `{}`", what, name),
                  nearest ? did_you_mean(*nearest) : (known.empty() ? "" : "it has " + list_names(known)));
}

/// At each of `signs` that is in no quotes and no brackets. Nothing gives no parts.
std::vector<std::string_view> split_values(std::string_view text, std::string_view signs) {
    std::vector<std::string_view> parts;
    bool is_quoted = false;
    int depth = 0;
    std::size_t begin = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\' || text[at] == '"') {
            is_quoted ^= text[at] == '"';
            at += text[at] == '\\' ? 1U : 0U;
        } else if (!is_quoted && depth == 0 && signs.find(text[at]) != std::string_view::npos) {
            parts.push_back(trim(text.substr(begin, at - begin)));
            begin = at + 1;
        } else if (!is_quoted) {
            depth += (text[at] == '(' ? 1 : 0) - (text[at] == ')' ? 1 : 0);
        }
    }
    if (!trim(text).empty()) {
        parts.push_back(trim(text.substr(begin)));
    }
    return parts;
}

/// What is in the brackets, if `text` is a call of `name`; or else all of it.
std::string_view inside_call(std::string_view text, std::string_view name) {
    const std::string_view rest = trim(text.starts_with(name) ? text.substr(name.size()) : "");
    return rest.starts_with('(') && rest.ends_with(')') ? rest.substr(1, rest.size() - 2) : text;
}

template <class Vector> std::optional<Value> read_vector(std::string_view text) {
    Vector vector{};
    const std::string_view inside = inside_call(text, vector.size() == 2 ? "vec2" : "vec3");
    const std::vector<std::string_view> parts = split_values(inside, inside == text ? "|" : ",");
    for (std::size_t i = 0; i < vector.size(); ++i) {
        const Number number = parts.size() == vector.size() ? read_number(parts[i], Kind::Float) : Number{};
        if (!number.value) {
            return std::nullopt;
        }
        vector.at(i) = as<float>(*number.value);
    }
    return vector;
}

EnumValue read_case(const Bundle& bundle, EnumId id, std::string_view text) {
    const Enum& owner = bundle.enums[id];
    const std::vector<std::string> cases = names_of(owner.cases);
    const auto found = std::ranges::find(
        cases, normal_name(text.starts_with(owner.name + ".") ? text.substr(owner.name.size() + 1) : text));
    if (found == cases.end()) {
        fail_unknown(owner.name, text, cases);
    }
    return {id, static_cast<std::uint32_t>(found - cases.begin())};
}

Value read_value(const Bundle& bundle, const std::string& name, const Type& type, const std::string& text) {
    std::optional<Value> value = text;
    if (type.kind == Kind::Bool) {
        value = text == "true" || text == "false" ? std::optional<Value>(text == "true") : std::nullopt;
    } else if (type.is_number()) {
        value = read_number(text, type.kind).value;
    } else if (type.kind == Kind::Vec2 || type.kind == Kind::Vec3) {
        value = type.kind == Kind::Vec2 ? read_vector<Vec2>(text) : read_vector<Vec3>(text);
    } else if (type.kind == Kind::Enum) {
        value = read_case(bundle, EnumId{type.which}, text);
    } else if (type.kind == Kind::Set) {
        std::vector<Value> cases;
        for (const std::string_view part : split_values(inside_call(trim(text), "set"), ",")) {
            cases.emplace_back(read_case(bundle, EnumId{type.which}, part));
        }
        value = set_of(EnumId{type.which}, cases);
    }
    if (!value) {
        throw Failure(fmt::format("`{}` is of type {}, and cannot be `{}`", name, bundle.spell(type), text));
    }
    return fit(bundle, *value, type, name);
}

Value read_argument(const Bundle& bundle, Link node, const OwnParameter& parameter, std::string_view written) {
    const Kind kind = parameter.type.kind;
    if (kind != Kind::Link && kind != Kind::State && kind != Kind::Actor) {
        return read_value(bundle, parameter.name, parameter.type, unquoted(written));
    }
    const std::optional<Value> number = kind == Kind::Actor ? read_number(written, Kind::Int).value : std::nullopt;
    return fit_given(bundle, bundle.nodes[node.node].graph, parameter.type, parameter.name,
                     number.value_or(normal_name(unquoted(written))));
}

std::string usage_of_node(const Bundle& bundle, std::string_view name, IdRange<ParameterId> parameters) {
    std::string list;
    for (const ParameterId id : parameters) {
        list += fmt::format("{}{}: {}", list.empty() ? "" : ", ", bundle.parameters[id].name,
                            bundle.spell(bundle.parameters[id].type));
    }
    return list.empty() ? "leave out the brackets"
                        : fmt::format("it is `{}({})`; put the whole of it in quotes for the shell", name, list);
}

void set_state(const Bundle& bundle, Player& player, const std::string& setting) {
    const auto [name, written] = split_setting("--state", "ANIMATOR=PATH", setting);
    const std::optional<AnimatorId> animator = bundle.find_animator(name);
    if (!animator) {
        fail_unknown("animator", name, names_of(bundle.animators));
    }
    const std::string path = normal_name(written);
    std::vector<std::string> all;
    std::vector<std::string> fitting;
    std::int32_t hash = 0;
    for (const AnimatorState& state : bundle.animators[*animator].states) {
        all.push_back(normal_name(state.path));
        if (all.back() == path) {
            player.report_state(name, state.hash);
            return;
        }
        if (all.back().ends_with("." + path)) {
            fitting.push_back(state.path);
            hash = state.hash;
        }
    }
    if (fitting.empty()) {
        fail_unknown("state", path, all);
    }
    if (fitting.size() > 1) {
        throw Failure(fmt::format("`{}` fits several states of `{}`", path, name),
                      "write one of " + list_names(fitting));
    }
    player.report_state(name, hash);
}

} // namespace

GameValue read_game_value(const Bundle& bundle, const std::string& name, const std::string& text) {
    if (const std::optional<FunctionId> function = bundle.find_function(name)) {
        return {none<VariableId>, *function, read_value(bundle, name, bundle.functions[*function].result, text)};
    }
    if (const std::optional<VariableId> variable = bundle.find_variable(name)) {
        return {*variable, none<FunctionId>, read_value(bundle, name, bundle.variables[*variable].type, text)};
    }
    std::vector<std::string> known = names_of(bundle.functions);
    for (const Variable& each : bundle.variables) {
        if (each.storage == Storage::Var || each.storage == Storage::Extern) {
            known.push_back(each.name);
        }
    }
    fail_unknown("`var`, `extern` or `function`", name, known);
}

GameValue read_setting(const Bundle& bundle, const std::string& setting) {
    const auto [name, text] = split_setting("--set", "NAME=VALUE", setting);
    return read_game_value(bundle, name, text);
}

RunStart read_start(const Bundle& bundle, std::string_view written, std::string help) {
    const bool has_brackets = written.ends_with(')') && written.find('(') != std::string_view::npos &&
                              !bundle.find_link(normal_name(written));
    const std::string_view name = has_brackets ? trim(written.substr(0, written.find('('))) : written;
    RunStart start{find_named_link(bundle, name)};
    require_startable(bundle, start.link, std::move(help));
    const IdRange<ParameterId> parameters = bundle.nodes[start.link.node].parameters;
    const std::vector<std::string_view> arguments =
        split_values(has_brackets ? inside_call(trim(written), name) : "", ",");
    if (arguments.size() > parameters.size()) {
        throw Failure(fmt::format("`{}` takes {}, and is given {}", name, count_of(parameters.size(), "argument"),
                                  arguments.size()),
                      usage_of_node(bundle, name, parameters));
    }
    for (const ParameterId id : parameters) {
        const OwnParameter& parameter = bundle.parameters[id];
        if (parameter.position < arguments.size()) {
            start.arguments.push_back(read_argument(bundle, start.link, parameter, arguments[parameter.position]));
        } else if (parameter.value == none<CodeId>) {
            throw Failure(fmt::format("`{}` needs a value for `{}`", name, parameter.name),
                          usage_of_node(bundle, name, parameters));
        }
    }
    return start;
}

std::string unquoted(std::string_view text) {
    const bool is_quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
    return is_quoted ? unescape(text.substr(1, text.size() - 2)) : std::string(text);
}

void give(const Bundle& bundle, Player& player, const GameValue& given) {
    if (given.variable != none<VariableId>) {
        player.set(bundle.variables[given.variable].name, given.value);
    } else {
        player.provide(bundle.functions[given.function].name,
                       [result = given.value](std::span<const Value>) { return result; });
    }
}

void stand_in_for_game(const Bundle& bundle, Player& player, std::span<const std::string> values,
                       std::span<const std::string> states, const std::function<void(std::string_view)>& tell) {
    for (const Signature& function : bundle.functions) {
        player.provide(function.name, [&bundle, &function, tell, has_said = false](std::span<const Value>) mutable {
            Value result = zero_of(function.result);
            if (!std::exchange(has_said, true)) {
                tell(fmt::format("(the game's `{0}` gives `{1}` here; change that with --set {0}=VALUE)", function.name,
                                 to_text(bundle, result)));
            }
            return result;
        });
    }
    for (const std::string& setting : values) {
        give(bundle, player, read_setting(bundle, setting));
    }
    for (const std::string& setting : states) {
        set_state(bundle, player, setting);
    }
}

} // namespace plotc
