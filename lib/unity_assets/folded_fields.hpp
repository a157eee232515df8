// Unity has two shorthands that hide a field's shape. They are spelt out before an asset is read, so that the rest of
// the reader knows only lists and references.
//
// - A list of numbers or enum values is one run of hex digits: `0200000003000000` is 2 and 3.
// - A [SerializeReference] value is `rid: N`, and its fields are in a table at the end of the object that holds it.
#pragma once

#include "unity_assets/unity_yaml.hpp"

namespace plotc::unity {

/// Each [SerializeReference] value becomes an object, with its class as `m_EditorClassIdentifier`. These go first, so
/// that the last object is still the one at the end of the file.
void unfold_fields(UnityFile& file);

} // namespace plotc::unity
