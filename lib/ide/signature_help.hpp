// What the command, function or node takes whose arguments are being typed.
#pragma once

#include "driver/compile.hpp"
#include "ide/buffer.hpp"

namespace plotc::ide {

struct SignatureHelp {
    std::string label;             ///< `command OpenDoor(door: actor, seconds: float = 1)`
    std::string comment;           ///< The writer's own words, from above the declaration.
    std::vector<Slice> parameters; ///< Bytes of `label`.
    /// The one that the cursor is at. Nothing if there are more arguments than parameters.
    std::optional<std::uint32_t> active;
};

/// Typing one of these can open the help, or move it to another parameter.
inline constexpr std::string_view signature_triggers = "(,: ";

std::optional<SignatureHelp> signature_help(const Compilation& compilation, const Buffer& buffer, std::uint32_t offset);

} // namespace plotc::ide
