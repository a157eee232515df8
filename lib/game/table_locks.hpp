// What a row of Yarn Spinner's string tables must hold under `lock` to be up to date.
#pragma once

#include "base/names.hpp"
#include "yarn/script.hpp"

namespace plotc {

/// By the id as tables spell it, as in `line:abc`. The scripts must have no errors.
NameMap<std::string> locks_of_lines(const Sources& sources, std::span<const yarn::Script> scripts);

} // namespace plotc
