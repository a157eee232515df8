#pragma once

#include "sema/passes.hpp"

namespace plotc {

struct LinkSite {
    Span span;
    GraphId graph = none<GraphId>;       ///< Whose nodes need no prefix.
    GraphId other_graph = none<GraphId>; ///< In an override, the instance's graph, whose nodes need none either.
    bool is_followed = true;             ///< False in `visits`, which only asks about the place.
    bool has_arguments = false;          ///< Whoever resolves it then checks them.
};

/// "it is written `sell(item, cost)`".
std::string usage_of(const Bundle& bundle, std::string_view name, IdRange<ParameterId> parameters);

/// Where `text` leads. If nowhere, that is reported with the best guess, and the guess is noted in `out`.
std::optional<Link> resolve_link(const Analysis& analysis, std::string_view text, const LinkSite& site, Fragment& out);

} // namespace plotc
