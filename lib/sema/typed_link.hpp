// The one look-up of a link that a user typed outside a script, as after `--start`, `--from` or `--reach`.
#pragma once

#include "plotc/bundle.hpp"

namespace plotc {

/// What a user means by `graph`, `graph.node`, a Yarn title, or a node name that only one graph has. Throws Failure.
Link find_named_link(const Bundle& bundle, std::string_view written);

/// Throws a Failure, with this help, if a run cannot begin at `link` because its graph has a param with no value.
void require_startable(const Bundle& bundle, Link link, std::string help);

} // namespace plotc
