// What the rules of playtest.hpp and the actions in lib/playtest must agree on.
#pragma once

#include <cstdint>

namespace plotc::playtest {

/// The words that a line starts with. The claims come last.
enum class Does : std::uint8_t {
    Nothing,
    Test,
    Seed,
    Set,
    Start,
    See,
    Choose,
    Offer,
    NoOffer,
    Expect,
    End,
    CanReach,
    CanAlwaysReach,
    NeverReach,
    Always,
};

constexpr bool is_claim(Does does) { return does >= Does::CanReach; }

/// How a statement names a line, an option or a command.
enum class By : std::uint8_t { Text, Id, Command };

/// What was expected where a line could not go on. A mistake inside an expression is a `grammar::Problem`.
enum class Lack : std::uint8_t { None, Statement, Name, Seed, Variable, Equals, Link, Text, Id, AfterId, Command, In };

} // namespace plotc::playtest
