// Whether a translation's `<b>` and `[b]` tags pair up as well as its source's do.
#pragma once

#include "strings/message.hpp"

namespace plotc {

/// The first tag of `translation` that lacks its partner under some choice of forms, unless the source's does too. A
/// tag that neither ever closes, such as `<br>` or `[sighs]`, needs none.
std::optional<MessageMistake> find_unbalanced_markup(const Message& source, const Message& translation);

} // namespace plotc
