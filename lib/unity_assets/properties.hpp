// An object's fields under Unity's property paths, which is how a prefab instance names what it changes.
#pragma once

#include "unity_assets/scenes.hpp"

namespace plotc::unity {

/// The fields of `origin.object`. Each value is a copy of `origin`, filled in. `kind` may be null.
Values read_properties(const Property& origin, const ComponentKind* kind);

/// Lays `changes`, items of the `m_Modifications` of `origin.object`, over `values`.
void apply_changes(Values& values, const Property& origin, std::span<const Yaml* const> changes,
                   const ComponentKind* kind);

} // namespace plotc::unity
