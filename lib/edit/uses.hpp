// Every use of a name in a project: in its scripts, its story tests and plotc.toml.
//
// All of this works on a story with errors too, and may be called from several threads on one Compilation. Tests are
// there only if the Request asked for them, with `TestUse::Check`.
#pragma once

#include "driver/compile.hpp"

namespace plotc {

/// As it is declared, in normal form, with no `$`.
std::string symbol_name(const Compilation& compilation, Symbol symbol);
/// What tells it from others of its name and kind: `inn.cellar`, `chest.coins`, `Mood.Calm`, `shop.sell.item`, `$gold`.
std::string full_symbol_name(const Compilation& compilation, Symbol symbol);
/// "node", "graph", "instance", "variable", "speaker", "command", "function", "actor", "enum", "enum case",
/// "parameter", "asset type", "animator" or "id".
std::string_view kind_in_words(const Compilation& compilation, Symbol symbol);

/// The names that tests and plotc.toml use. With `Story::references`, these are all that there are.
std::vector<Reference> references_outside_scripts(const Compilation& compilation);

/// Names that nothing declares, and that the Story therefore has no symbols for: actors that a script creates, and
/// Yarn's commands. They are numbered on from the end of the bundle's tables, so `Story::name_of` must not be given
/// one. The functions here and in rename.hpp take them.
struct UndeclaredNames {
    NameSet actors;
    NameSet commands;
    std::vector<Reference> references; ///< In scripts.
};

UndeclaredNames undeclared_names(const Compilation& compilation);

/// Its declaration too, if that is written. In order of file and position, each place once.
std::vector<Reference> uses_of(const Compilation& compilation, Symbol symbol);

/// All that `written` may mean: a name, or a full name or its end. Throws a Failure if there is none. `kind` is one of
/// `kind_in_words`, or empty for any.
std::vector<Symbol> symbols_named(const Compilation& compilation, std::string_view written, std::string_view kind);

/// The enum of a case.
EnumId enum_of_case(const Story& story, std::uint32_t index);

} // namespace plotc
