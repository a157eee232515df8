// ICU MessageFormat, which translators read and write.
#pragma once

#include "sema/forms.hpp"
#include "strings/inventory.hpp"

#include <variant>

namespace plotc {

struct MessagePart;
using Message = std::vector<MessagePart>;

struct MessageForm {
    std::string key;
    Slice slice; ///< Of the key.
    Message body;
};

/// Places are bytes of the message.
struct MessagePart {
    enum class Is : std::uint8_t { Words, Name, Count, Forms };

    Is is = Is::Words;
    std::string text;       ///< The words, or the name in the braces.
    Slice slice;            ///< Of the words or the name.
    bool is_quoted = false; ///< Words that stand between apostrophes.
    bool is_marker = false; ///< Forms that are written as Yarn's markup.
    Chooser chooser = Chooser::Plural;
    std::int32_t offset = 0;
    std::vector<MessageForm> forms;
};

struct MessageMistake {
    Slice slice;
    std::string message;
    std::string help;
    bool hides_placeholder = false;
};

/// Reads `text` as ICU does, but refuses an apostrophe that quotes by accident, as in `l'{objet}`. Unlike ICU's, a
/// `#` in a `select` that lies in a `plural` is the number, and one that starts a colour is not.
/// With `reads_markers`, Yarn's `[plural value={n} one="..."/]` and its kin are forms too, and not words.
std::variant<Message, MessageMistake> parse_message(std::string_view text, bool reads_markers = false);

/// `pattern` with the names of `arguments` for its numbers. If it does not fit them, it is given as it is.
std::string spell_message(std::string_view pattern, std::span<const MessageArgument> arguments);

/// Calls `visit` for each part, those inside forms too.
template <class Visit> void for_each_part(const Message& message, const Visit& visit) { // NOLINT(misc-no-recursion)
    for (const MessagePart& part : message) {
        visit(part);
        for (const MessageForm& form : part.forms) {
            for_each_part(form.body, visit);
        }
    }
}

} // namespace plotc
