// A node's condition and actions. Each reader adds to `lost` the fields that it could not carry over.
#pragma once

#include "unity_assets/dialogue_asset.hpp"

#include <set>

namespace plotc::unity {

/// `{and: [{or: [{predicate, parameters, negate}]}]}`, or any of its inner parts alone.
std::vector<std::vector<Call>> read_condition(const UnityFile& file, const Yaml& field, std::set<std::string>& lost);

/// A name, a list of names, records of a name and its arguments, references to objects, or a UnityEvent.
std::vector<Call> read_actions(const UnityFile& file, const Yaml& field, std::set<std::string>& lost);

} // namespace plotc::unity
