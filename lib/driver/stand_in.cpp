#include "driver/stand_in.hpp"

#include "base/failure.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "sema/literals.hpp"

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

template <class Vector> std::optional<Value> read_vector(std::string_view text) {
    Vector vector{};
    for (float& component : vector) {
        const std::size_t bar = &component == &vector.back() ? text.size() : text.find('|');
        const Number number = read_number(trim(text.substr(0, bar)), Kind::Float);
        if (!number.value || bar == std::string_view::npos) {
            return std::nullopt;
        }
        component = as<float>(*number.value);
        text.remove_prefix(std::min(bar + 1, text.size()));
    }
    return vector;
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
        const std::vector<std::string> cases = names_of(bundle.enums[EnumId{type.which}].cases);
        const auto found = std::ranges::find(
            cases, normal_name(text.starts_with(bundle.spell(type) + ".") ? text.substr(text.find('.') + 1) : text));
        if (found == cases.end()) {
            fail_unknown(bundle.spell(type), text, cases);
        }
        value = EnumValue{EnumId{type.which}, static_cast<std::uint32_t>(found - cases.begin())};
    }
    if (!value) {
        throw Failure(fmt::format("`{}` is of type {}, and cannot be `{}`", name, bundle.spell(type), text));
    }
    return fit(bundle, *value, type, name);
}

void set_value(const Bundle& bundle, Player& player, const std::string& setting) {
    const auto [name, text] = split_setting("--set", "NAME=VALUE", setting);
    if (const std::optional<FunctionId> function = bundle.find_function(name)) {
        player.provide(name, [result = read_value(bundle, name, bundle.functions[*function].result, text)](
                                 std::span<const Value>) { return result; });
    } else if (const std::optional<VariableId> variable = bundle.find_variable(name)) {
        player.set(name, read_value(bundle, name, bundle.variables[*variable].type, text));
    } else {
        std::vector<std::string> known = names_of(bundle.functions);
        for (const Variable& each : bundle.variables) {
            if (each.storage == Storage::Var || each.storage == Storage::Extern) {
                known.push_back(each.name);
            }
        }
        fail_unknown("`var`, `extern` or `function`", name, known);
    }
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
        set_value(bundle, player, setting);
    }
    for (const std::string& setting : states) {
        set_state(bundle, player, setting);
    }
}

} // namespace plotc
