// A symbol as a writer would declare it, with what they wrote above it. None of this searches the story, so it can be
// asked for each row of a list.
#pragma once

#include "driver/compile.hpp"

namespace plotc::ide {

struct Description {
    /// One line, such as `var gold: int 0..999 = 12`, `command OpenDoor(door: actor, seconds: float = 1)`, `== sell` or
    /// `<<declare $gold = 12 as number>>`.
    std::string signature;
    Slice name;                    ///< Bytes of `signature`.
    std::vector<Slice> parameters; ///< Likewise, each with its type and default.
    /// Plain text with no slashes, which may have several lines. Of what is built in, these are plotc's own words.
    std::string comment;
    Language language = Language::Dialogue; ///< Of `signature`.
};

/// `symbol` is one of the Story's own.
Description describe(const Compilation& compilation, Symbol symbol);

/// A command or function of a Yarn game, which the story need not use yet.
Description describe(const Compilation& compilation, const yarn::Definition& definition, bool is_function);

/// A function, command or link that the language has, such as `visits`, `Delay`, `END` or Yarn's `dice`.
std::optional<Description> describe_built_in(std::string_view name, Language language);

/// The names of the functions that the language has.
std::vector<std::string_view> built_in_names(Language language);

/// The comment lines straight above the line that holds `offset`, or else the comment at its end. Those that are
/// addressed to plotc are left out.
std::string comment_at(const Compilation& compilation, FileId file, std::uint32_t offset);

} // namespace plotc::ide
