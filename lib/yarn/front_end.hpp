// Yarn Spinner's scripts, lowered into the same Story as the project's own.
#pragma once

#include "sema/sema.hpp"
#include "yarn/host.hpp"
#include "yarn/script.hpp"

namespace plotc::yarn {

/// The arguments must outlive it.
std::unique_ptr<FrontEnd> make_front_end(std::span<const Script> scripts, const Definitions& definitions,
                                         const Host& host);

} // namespace plotc::yarn
