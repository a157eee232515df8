// From a name to its declaration and its uses.
#pragma once

#include "driver/compile.hpp"

namespace plotc::ide {

/// The name that holds `offset`, or else ends there, in a script, a story test or plotc.toml. It may be one of
/// the `UndeclaredNames` of edit/uses.hpp.
std::optional<Reference> symbol_at(const Compilation& compilation, FileId file, std::uint32_t offset);

struct Destination {
    Span span;        ///< The name, in one of the project's sources, which the game's C# is among.
    std::string path; ///< Only if there is no span: the absolute path of a controller or an asset.
};

struct DefinitionAnswer {
    Slice origin;                          ///< The name that was asked about.
    std::vector<Destination> destinations; ///< The likeliest first. There are none for what is built in.
};

DefinitionAnswer definition_at(const Compilation& compilation, FileId file, std::uint32_t offset);

/// Each place that names what is at `offset`, in order of file and position. Their roles tell reads from writes, and
/// both from the declaration. For what is no symbol, such as an asset, only those roles and the spans say anything.
std::vector<Reference> references_at(const Compilation& compilation, FileId file, std::uint32_t offset);

} // namespace plotc::ide
