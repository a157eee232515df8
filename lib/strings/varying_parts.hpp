// Varying text as translators meet it. It is a `select` like any other, but its forms are the writer's parts: there
// is a set number of them, and a value in one may be computed only while that part is shown.
#pragma once

#include "strings/message.hpp"

namespace plotc {

/// Sets `is_condition` for those of the arguments of `pattern` that an `{if` in the script's `line` has made.
void mark_conditions(std::string_view pattern, std::string_view line, std::span<MessageArgument> arguments);

/// A sentence for each piece of varying text in `string`, which tells a translator what its forms mean.
std::vector<std::string> explain_parts(const Bundle& bundle, const PlayerString& string);

/// A form of a translation that lies round the place in question.
struct OpenForm {
    const MessagePart* choice = nullptr;
    const MessageForm* form = nullptr;
};

/// The first of the parts that `argument` is computed within that may not be shown inside `open`; else null.
const PartOf* find_unshown_part(const Bundle& bundle, const PlayerString& string, const MessageArgument& argument,
                                std::span<const OpenForm> open);

/// As in "the form `2` of `cycle`".
std::string describe_part(const Bundle& bundle, const PlayerString& string, const PartOf& part);

/// The parts that `translation` has lost or invented. `size` is that of its text.
std::vector<MessageMistake> find_wrong_parts(const Bundle& bundle, const PlayerString& string,
                                             const Message& translation, std::uint32_t size);

} // namespace plotc
