// The names in story tests and plotc.toml that are matched as text, so that compiling records no reference for them.
#pragma once

#include "edit/uses.hpp"

namespace plotc {

/// `undeclared` may be empty, and then only the story's own symbols are found.
std::vector<Reference> find_names_in_text(const Compilation& compilation, const UndeclaredNames& undeclared);

} // namespace plotc
