// What a translation may choose by, beyond the values of its source.
#pragma once

#include "strings/translation.hpp"

namespace plotc {

/// The parameter or variable that has this name where `string` is written. A `let` that needs arguments is neither.
std::optional<ExtraValue> find_extra(const Story& story, const PlayerString& string, std::string_view name);

/// A writer's `#was:` keeps the translations that choose by a renamed one working.
std::optional<ExtraValue> find_renamed_extra(const Story& story, const PlayerString& string, std::string_view name);

const Type& type_of(const Bundle& bundle, ExtraValue extra);
const std::string& name_of(const Bundle& bundle, ExtraValue extra);

} // namespace plotc
