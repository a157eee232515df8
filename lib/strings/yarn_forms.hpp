// Yarn's `[plural]`, `[ordinal]` and `[select]`, which a translator may keep in place of ICU's forms.
#pragma once

#include "strings/message.hpp"

namespace plotc {

/// A form that `marker`, a part of a translation into `locale`, would need in play and does not have.
std::optional<MessageMistake> find_lacking_form(const MessagePart& marker, const Message& source,
                                                std::string_view locale);

} // namespace plotc
