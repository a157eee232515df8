// All that takes arguments, in one shape: commands, functions, `let`s and nodes, whoever defines them.
#pragma once

#include "ide/description.hpp"
#include "ide/surroundings.hpp"

namespace plotc::ide::typing {

struct Input {
    std::string name;
    Type type;
    ActorEffect effect = ActorEffect::Uses;
    bool is_optional = false;
    bool takes_rest = false;
};

struct Callable {
    Description description;
    std::vector<Input> inputs;
    Type result;
    Op built_in = Op::Done; ///< Set for `visits`, `seen` and `set`, whose arguments are not plain values.
    bool plays = false;     ///< It is the built-in `Play`.

    /// Which input takes the argument at `position`; nothing if there are too many.
    std::optional<std::uint32_t> input_at(std::uint32_t position) const;
    Type type_at(std::uint32_t position) const;
};

/// The `which` of a set whose enum is not known.
inline constexpr std::uint32_t any_enum = 0xFFFFFFFFU;

struct BuiltInFunction {
    std::string_view name;
    Kind result = Kind::Unknown;
};

/// Those of the script's language.
std::vector<BuiltInFunction> built_in_functions(const Surroundings& around);

// Each gives what the compiler would take the name for at the cursor.
std::optional<Callable> find_command(const Surroundings& around, std::string_view name);
std::optional<Callable> find_function(const Surroundings& around, std::string_view name);

Callable callable_node(const Surroundings& around, NodeId node);

} // namespace plotc::ide::typing
