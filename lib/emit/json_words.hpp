// The vocabulary of the JSON bundle, shared by its writer and its reader. Each table is in the order of its enum.
#pragma once

#include "plotc/yarn.hpp"

#include <array>

namespace plotc::json_words {

inline constexpr std::string_view format_name = "plotc-bundle";

inline constexpr auto kinds = std::to_array<std::string_view>(
    {"bool", "int", "float", "string", "text", "enum", "vec2", "vec3", "actor", "link", "asset", "state", "set"});
static_assert(kinds.size() == raw(Kind::Unknown));

inline constexpr auto storages = std::to_array<std::string_view>({"var", "extern", "local", "param", "let", "drive"});
static_assert(storages.size() == raw(Storage::Driven) + 1);

inline constexpr auto orders = std::to_array<std::string_view>({"random", "sequence", "cycle", "shuffle"});
static_assert(orders.size() == raw(Order::Shuffle) + 1);

inline constexpr auto effects = std::to_array<std::string_view>({"uses", "creates", "removes"});
static_assert(effects.size() == raw(ActorEffect::Removes) + 1);

template <class Row, std::size_t Count>
constexpr std::array<std::string_view, Count> json_names(const std::array<Row, Count>& table) {
    std::array<std::string_view, Count> names;
    for (std::size_t i = 0; i < Count; ++i) {
        names[i] = table[i].json_name;
    }
    return names;
}

/// An instruction with operands is an object with this key; one without is just this string. Done is the list's end.
inline constexpr auto ops = json_names(operators);
inline constexpr auto yarn_ops = json_names(yarn_operators);

/// What an action is called, and what it calls the fields that it uses. A field that it does not use is null.
struct StepShape {
    std::string_view name;
    const char* subject = nullptr;
    const char* operands = nullptr;
    const char* other = nullptr;
    bool has_next = false;
};

inline constexpr auto steps = std::to_array<StepShape>({
    {"line", "speaker", "values", nullptr, true},
    {"command", "command", "args", nullptr, true},
    {"set", "variable", "value", nullptr, true},
    {"branch", nullptr, nullptr, "else", true},
    {"menu", nullptr, nullptr, "else", true},
    {"option", "speaker", "values", "sibling", true},
    {"link_option", nullptr, "to", "sibling", false},
    {"select", nullptr, nullptr, "else", true},
    {"choice", nullptr, nullptr, "sibling", true},
    {"link_choice", nullptr, "to", "sibling", false},
    {"jump", nullptr, "to", nullptr, false},
    {"play", nullptr, "to", nullptr, true},
    {"return"},
    {"end"},
    {"call", nullptr, "value", nullptr, true},
});
static_assert(steps.size() == raw(Action::Call) + 1);

constexpr bool has_text(Action action) { return action == Action::Line || action == Action::Option; }

} // namespace plotc::json_words
