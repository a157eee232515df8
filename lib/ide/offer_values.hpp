// What the offers of variables and of other values share.
#pragma once

#include "ide/offers.hpp"

namespace plotc::ide::typing {

/// What is near comes before what is far, and both before what has another type.
enum Rank : std::uint8_t {
    of_wanted_case,
    of_parameter,
    of_local,
    of_global,
    of_function,
    of_built_in,
    of_prefix,
    of_other_type
};

/// Nothing if a value of that type cannot start what is wanted. A condition can start with a value of any type.
std::optional<int> rank_by_type(const Offering& offering, const Type& type, Rank rank);
/// A function or a `let`, with its brackets.
CompletionItem call_item(const Offering& offering, std::string_view name);

/// The locals and params of a graph.
void offer_locals(const Offering& offering, GraphId graph);
/// Those of the cursor's own graph, and the parameters that it can see.
void offer_own_variables(const Offering& offering);
/// Those, and the project's. Gives whether a `$` was typed, so that nothing else can be meant.
bool offer_variables(const Offering& offering);

} // namespace plotc::ide::typing
